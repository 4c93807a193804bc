"""An AdwDialog and an AdwAlertDialog. With FIXTURE=regressed, accepting either reports a failure."""

import os

import gi

gi.require_version("Adw", "1")
gi.require_version("Gtk", "4.0")
from gi.repository import Adw, Gtk


def report(status, result):
    status.set_text(f"Not {result.lower()}" if os.environ["FIXTURE"] == "regressed" else result)


def add_button(box, label, handler):
    button = Gtk.Button(label=label)
    button.connect("clicked", lambda _button: handler())
    box.append(button)


def show_rename_dialog(window, status):
    box = Gtk.Box()
    dialog = Adw.Dialog(title="Rename", child=box)
    add_button(box, "Apply", lambda: (report(status, "Renamed"), dialog.close()))
    dialog.present(window)


def show_delete_alert(window, status):
    alert = Adw.AlertDialog(heading="Delete the file?")
    alert.add_response("close", "Keep")
    alert.add_response("delete", "Delete")
    alert.connect("response::delete", lambda *_arguments: report(status, "Deleted"))
    alert.present(window)


def show_main_window(application):
    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    window = Adw.ApplicationWindow(application=application, content=box, default_width=600, default_height=500)
    status = Gtk.Label(label="Ready", name="Status")
    box.append(status)
    add_button(box, "Rename...", lambda: show_rename_dialog(window, status))
    # Without a parent of libadwaita's, a dialog gets a window of its own.
    add_button(box, "Delete...", lambda: show_delete_alert(None, status))
    window.present()


application = Adw.Application()
application.connect("activate", show_main_window)
application.run()

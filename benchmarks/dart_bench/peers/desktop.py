"""The X server and buses that all of the peers' tests share. They end with the sandbox."""

import os
import subprocess
from pathlib import Path

# The settings that dart-ci gives an application, but with accessibility switched on.
GTK_SETTINGS = """[Settings]
gtk-enable-animations=false
gtk-cursor-blink=false
gtk-enable-event-sounds=false
gtk-error-bell=false
gtk-font-name=DejaVu Sans 10
gtk-icon-theme-name=Adwaita
gtk-dialogs-use-header=false
"""
FONTS = "<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir><cachedir>/tmp/fonts</cachedir></fontconfig>"
ENVIRONMENT = {
    "FONTCONFIG_FILE": "/tmp/settings/fonts.conf",
    "GDK_BACKEND": "x11",
    "GDK_GL": "disable",
    "GIO_USE_NETWORK_MONITOR": "base",
    "GIO_USE_VFS": "local",
    "GIO_USE_VOLUME_MONITOR": "unix",
    "GSETTINGS_BACKEND": "memory",
    "GTK_IM_MODULE": "gtk-im-context-simple",
    "GTK_OVERLAY_SCROLLING": "0",
    "GTK_THEME": "Adwaita",
    "GTK_USE_PORTAL": "0",
    "HOME": "/tmp/home",
    "LANG": "C.UTF-8",
    "QT_FONT_DPI": "96",
    "QT_IM_MODULE": "none",
    "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
    "QT_QPA_PLATFORM": "xcb",
    "QT_STYLE_OVERRIDE": "Fusion",
    "QT_XCB_GL_INTEGRATION": "none",
    "USER": "nobody",
    "XDG_CACHE_HOME": "/tmp/cache",
    "XDG_CONFIG_DIRS": "/tmp/settings:/etc/xdg",
    "XDG_RUNTIME_DIR": "/tmp/runtime",
}


def start_server(*command: str) -> str:
    """Returns the address that the server prints once it is ready."""
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    address = server.stdout.readline().strip() if server.stdout else ""
    if not address:
        raise RuntimeError(f"{command[0]} did not start")
    return address


def start_desktop() -> None:
    os.environ.update(ENVIRONMENT)
    for folder in ("home", "runtime", "settings/gtk-3.0", ".X11-unix"):
        Path("/tmp", folder).mkdir(mode=0o700, parents=True)
    Path("/tmp/settings/gtk-3.0/settings.ini").write_text(GTK_SETTINGS)
    Path(ENVIRONMENT["FONTCONFIG_FILE"]).write_text(FONTS)
    os.environ["DISPLAY"] = ":" + start_server("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x1024x24")
    os.environ["DBUS_SESSION_BUS_ADDRESS"] = start_server("dbus-daemon", "--session", "--nofork", "--print-address")

// Qt's own dialogs, which are windows from Qt 6.8. With the argument `regressed`, accepting one reports a failure.
import QtQuick
import QtQuick.Controls
import QtQuick.Dialogs

ApplicationWindow {
    readonly property bool isRegressed: Qt.application.arguments.indexOf("regressed") >= 0

    function report(result, file) {
        const name = file ? " " + file.toString().split("/").pop() : ""
        status.text = isRegressed ? "Not " + result.toLowerCase() : result + name
    }

    visible: true
    width: 800
    height: 600

    Column {
        Label { id: status; text: "Ready" }
        Button { text: "Open"; onClicked: openDialog.open() }
        Button { text: "Save"; onClicked: saveDialog.open() }
        Button { text: "Discard"; onClicked: question.open() }
    }

    FileDialog { id: openDialog; title: "Open"; onAccepted: report("Opened", selectedFile) }
    FileDialog { id: saveDialog; title: "Save"; fileMode: FileDialog.SaveFile; onAccepted: report("Saved", selectedFile) }
    MessageDialog {
        id: question
        title: "Question"
        text: "Discard the changes?"
        buttons: MessageDialog.Ok | MessageDialog.Cancel
        onAccepted: report("Discarded")
    }
}

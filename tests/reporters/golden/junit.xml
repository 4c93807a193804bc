<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="notepad" tests="10" failures="4" errors="0" time="48.000">
  <testsuite name="notepad.Export" tests="2" failures="1" errors="0" skipped="1" time="0.024">
    <testcase classname="notepad.Export" name="menu Main/File/Export &gt; click Export/ok (Save)" time="0.012">
      <failure type="crash" message="notepad died with SIGSEGV in Exporter::write">notepad died with SIGSEGV in Exporter::write (2 of 2 attempts)

    1  menu   Main/File
    2  menu   Main/File/Export
  &gt; 3  click  Export/ok (Save)

  where    Exporter::write  src/exporter.cpp:88
  stack    QPainter::begin  libQt6Gui.so.6
           Exporter::write  src/exporter.cpp:88
           main  src/main.cpp:12
  output   QPainter::begin: no paint device
  screen   dart-out/screens/c4a511-3.png
  rerun    dart-ci replay 172372d9a276b6 --baseline tests/gui -- build/notepad
  approve  dart-ci approve c4a511 --crashes --baseline tests/gui
</failure>
      <system-out>[[ATTACHMENT|dart-out/screens/c4a511-3.png]]
[[ATTACHMENT|dart-out/screens/c4a511-2.png]]
[[ATTACHMENT|dart-out/screens/c4a511-1.png]]
</system-out>
    </testcase>
    <testcase classname="notepad.Export" name="menu Main/File/Export &gt; click Export/Preview" time="0.012">
      <skipped type="known" message="Known failure: notepad gave no answer for 10s">notepad gave no answer for 10s

    1  menu   Main/File
    2  menu   Main/File/Export
  &gt; 3  click  Export/Preview

  rerun    dart-ci replay 12cf2a6fe73013 --baseline tests/gui -- build/notepad
</skipped>
    </testcase>
  </testsuite>
  <testsuite name="notepad.Main" tests="8" failures="3" errors="0" skipped="0" time="0.056">
    <testcase classname="notepad.Main" name="start application" time="0.000"/>
    <testcase classname="notepad.Main" name="click Main/Bold" time="0.004"/>
    <testcase classname="notepad.Main" name="menu Main/File/Export" time="0.008"/>
    <testcase classname="notepad.Main" name="menu Main/File/Export &gt; click Export/ok (Save) &gt; click Main/Bold" time="0.016">
      <failure type="blocked" message="Blocked: notepad died with SIGSEGV in Exporter::write">Blocked: notepad died with SIGSEGV in Exporter::write

  cause    finding c4a511
  rerun    dart-ci replay 99df18c0c688fa --baseline tests/gui -- build/notepad
</failure>
    </testcase>
    <testcase classname="notepad.Main" name="type Main/Text &quot;word&quot;" time="0.004">
      <failure type="difference" message="Main/Words: text is &quot;2 words&quot;, expected &quot;1 word&quot;">Main/Words: text is "2 words", expected "1 word" (1 of 1 attempt)

  &gt; 1  type   Main/Text "word"

  differs  Main/Words: text is "2 words", expected "1 word"
           Main/Bold is disabled, expected not disabled
           Main/Italic is there, but was not expected (button)
  screen   dart-out/screens/d1ff02-2.png
  rerun    dart-ci replay a57ffa48105026 --baseline tests/gui -- build/notepad
  approve  dart-ci approve d1ff02 --baseline tests/gui
</failure>
      <system-out>[[ATTACHMENT|dart-out/screens/d1ff02-2.png]]
[[ATTACHMENT|dart-out/screens/d1ff02-1.png]]
</system-out>
    </testcase>
    <testcase classname="notepad.Main" name="click Main/Bold &gt; type Main/Text &quot;word&quot;" time="0.008">
      <failure type="difference" message="Main/Words: text is &quot;2 words&quot;, expected &quot;1 word&quot;">Main/Words: text is "2 words", expected "1 word"

  cause    finding d1ff02
  rerun    dart-ci replay 2e910065ea19aa --baseline tests/gui -- build/notepad
</failure>
    </testcase>
    <testcase classname="notepad.Main" name="click Main/Bold &gt; click Main/Bold" time="0.008">
      <flakyFailure type="difference" message="Main/Bold is not checked, expected checked">
        <stackTrace>Main/Bold is not checked, expected checked (0 of 3 attempts)

    1  click  Main/Bold
  &gt; 2  click  Main/Bold

  differs  Main/Bold is not checked, expected checked
  rerun    dart-ci replay 8c22d45847b875 --baseline tests/gui -- build/notepad
</stackTrace>
      </flakyFailure>
    </testcase>
    <testcase classname="notepad.Main" name="type Main/Text &quot;word&quot; &gt; click Main/Bold" time="0.008"/>
  </testsuite>
</testsuites>

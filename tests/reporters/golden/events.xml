<?xml version="1.0" encoding="UTF-8"?>
<event-coverage version="1" application="notepad">
  <matrices>
    <component name="Main">
      <sequences length="1" exist="3" asked="3" covered="3"/>
      <sequences length="2" exist="1200" asked="3" covered="3"/>
    </component>
    <component name="Export">
      <sequences length="1" exist="2" asked="2" covered="2"/>
      <sequences length="2" exist="2" asked="0" covered="0"/>
    </component>
  </matrices>
  <events>
    <event id="click Export/Preview" component="Export" class="system-interaction" performed="1"/>
    <event id="click Export/ok" label="Save" component="Export" class="termination" performed="1"/>
    <event id="click Main/Bold" component="Main" class="system-interaction" performed="3"/>
    <event id="menu Main/File" component="Main" class="menu-open" performed="1"/>
    <event id="menu Main/File/Export" component="Main" class="restricted-focus" performed="1"/>
    <event id="type Main/Text &quot;word&quot;" component="Main" class="system-interaction" performed="2"/>
  </events>
  <untested>
    <event id="menu Main/Edit/Paste" reason="never enabled"/>
    <event id="menu Main/Edit/Redo" reason="never enabled"/>
    <event id="menu Main/Help/Website" reason="skipped"/>
  </untested>
</event-coverage>

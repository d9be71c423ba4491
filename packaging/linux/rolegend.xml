<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rolegend-campaign">
    <comment>Rolegend campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="rolegend"/>
    <glob pattern="*.rolegend"/>
  </mime-type>
</mime-info>

<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <!-- The project has no domain, so its id is under one that nobody can own. -->
  <id>invalid.rowsmith.Rowsmith</id>
  <name>Rowsmith</name>
  <summary>Edit the binary data tables of games</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Rowsmith opens the data tables of WildStar, NexusForever, Tactics Ogre Reborn and Closers in a grid, beside the bytes
      that saving will write. A save changes only the bytes that the format forces it to.
    </p>
    <p>It also compares, patches and merges tables, runs SQL on them, and has a command line that does the same work.</p>
  </description>
  <launchable type="desktop-id">rowsmith.desktop</launchable>
  <provides>
    <binary>rowsmith</binary>
    <binary>rowsmith-cli</binary>
    <mediatype>application/x-wildstar-table</mediatype>
    <mediatype>application/x-wildstar-text-table</mediatype>
    <mediatype>application/x-nexusforever-map</mediatype>
    <mediatype>application/x-tactics-ogre-table</mediatype>
    <mediatype>application/x-tactics-ogre-pack</mediatype>
    <mediatype>application/x-closers-table</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>

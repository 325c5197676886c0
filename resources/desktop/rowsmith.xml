<?xml version="1.0" encoding="UTF-8"?>
<!-- Other programs' files end in .tbl, .bin, .xlc and .pack too, so the magic decides. The last two are taken, and
     only a second, lighter claim to them has the magic looked at. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-wildstar-table">
    <comment>WildStar table</comment>
    <icon name="rowsmith"/>
    <magic priority="60"><match type="string" offset="0" value="LBTD"/></magic>
  </mime-type>
  <mime-type type="application/x-wildstar-text-table">
    <comment>WildStar text table</comment>
    <icon name="rowsmith"/>
    <magic priority="60"><match type="string" offset="0" value="XETL"/></magic>
  </mime-type>
  <mime-type type="application/x-nexusforever-map">
    <comment>NexusForever map</comment>
    <icon name="rowsmith"/>
    <magic priority="60"><match type="string" offset="0" value="NFMP"/></magic>
    <glob pattern="*.nfmap"/>
  </mime-type>
  <mime-type type="application/x-tactics-ogre-table">
    <comment>Tactics Ogre table</comment>
    <icon name="rowsmith"/>
    <magic priority="60"><match type="string" offset="0" value="xlce"/><match type="string" offset="0" value="PGRS"/></magic>
    <glob pattern="*.xlc" weight="40"/>
    <glob pattern="*.xlce"/>
    <glob pattern="*.pgrs"/>
  </mime-type>
  <mime-type type="application/x-tactics-ogre-pack">
    <comment>Tactics Ogre pack</comment>
    <icon name="rowsmith"/>
    <magic priority="60"><match type="string" offset="0" value="pakd"/></magic>
    <glob pattern="*.pack" weight="40"/>
    <glob pattern="*.pakd"/>
  </mime-type>
  <mime-type type="application/x-closers-table">
    <comment>Closers table</comment>
    <icon name="rowsmith"/>
    <glob pattern="*.ntf"/>
  </mime-type>
</mime-info>

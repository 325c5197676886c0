<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<language name="WildStar Markup" version="1" kateversion="5.62" section="Markup" extensions="" license="MIT">
  <highlighting>
    <contexts>
      <context name="Text" attribute="Text" lineEndContext="#stay">
        <!-- $(creature=12), $m(item=7), $1n -->
        <RegExpr attribute="Substitution" context="Arguments" String="\$[0-9]*[A-Za-z+^~#]*\("/>
        <RegExpr attribute="Substitution" String="\$[0-9]+[A-Za-z]?"/>
        <RegExpr attribute="Tag" context="Tag" String="&lt;/?[A-Za-z][\w.-]*(?=[^&lt;]*&gt;)"/>
        <RegExpr attribute="Entity" String="&amp;#?\w+;"/>
      </context>
      <context name="Arguments" attribute="Attribute" lineEndContext="#pop">
        <DetectChar attribute="Substitution" context="#pop" char=")"/>
        <Int attribute="Number"/>
      </context>
      <context name="Tag" attribute="Attribute" lineEndContext="#pop">
        <RegExpr attribute="Tag" context="#pop" String="/?&gt;"/>
        <RangeDetect attribute="Value" char="&quot;" char1="&quot;"/>
        <DetectChar attribute="Error" context="#pop" char="&lt;"/>
      </context>
    </contexts>
    <itemDatas>
      <itemData name="Text" defStyleNum="dsNormal"/>
      <itemData name="Substitution" defStyleNum="dsFunction" bold="true"/>
      <itemData name="Tag" defStyleNum="dsDataType" bold="true"/>
      <itemData name="Attribute" defStyleNum="dsOthers"/>
      <itemData name="Value" defStyleNum="dsString"/>
      <itemData name="Number" defStyleNum="dsDecVal"/>
      <itemData name="Entity" defStyleNum="dsSpecialChar"/>
      <itemData name="Error" defStyleNum="dsError"/>
    </itemDatas>
  </highlighting>
</language>

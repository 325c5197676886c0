<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<language name="Rowsmith Patch" version="1" kateversion="5.62" section="Other" extensions="*.rowpatch" license="MIT">
  <highlighting>
    <contexts>
      <context name="Line" attribute="Text" lineEndContext="#stay">
        <RegExpr attribute="Heading" String="^\s*(rowsmith\s+patch|table|key|rows)(?=\s)"/>
        <RegExpr attribute="Added" String="^\s*add(?=\s)"/>
        <RegExpr attribute="Removed" String="^\s*remove(?=\s)"/>
        <RegExpr attribute="Verb" String="^\s*(set|move|where)(?=\s)"/>
        <RegExpr attribute="Verb" String="(?&lt;=\s)(-&gt;|entry|after|first|last)(?=\s|$)"/>
        <RegExpr attribute="Comment" String="(?&lt;!\S)#.*"/>
        <RegExpr attribute="Number" String="(?&lt;=\s)[@+-]?\d\S*"/>
        <DetectChar attribute="String" context="String" char="&quot;"/>
      </context>
      <context name="String" attribute="String" lineEndContext="#pop">
        <RegExpr attribute="Escape" String="\\([\\&quot;nrt]|u[0-9a-fA-F]{4})"/>
        <DetectChar attribute="Error" char="\"/>
        <DetectChar attribute="String" context="#pop" char="&quot;"/>
      </context>
    </contexts>
    <itemDatas>
      <itemData name="Text" defStyleNum="dsNormal"/>
      <itemData name="Heading" defStyleNum="dsFunction" bold="true"/>
      <itemData name="Verb" defStyleNum="dsKeyword"/>
      <itemData name="Added" defStyleNum="dsOthers" bold="true"/>
      <itemData name="Removed" defStyleNum="dsWarning" bold="true"/>
      <itemData name="Number" defStyleNum="dsDecVal"/>
      <itemData name="String" defStyleNum="dsString"/>
      <itemData name="Escape" defStyleNum="dsSpecialChar"/>
      <itemData name="Comment" defStyleNum="dsComment"/>
      <itemData name="Error" defStyleNum="dsError"/>
    </itemDatas>
  </highlighting>
</language>

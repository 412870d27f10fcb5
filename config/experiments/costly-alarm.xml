<?xml version="1.0" encoding="UTF-8"?>
<!-- Does it pay to warn others? docs/generations.md says what this finds. -->
<experiment version="1" name="A costly alarm" scenario="generations" seeds="20"
  about="The amount of alarm scent that a sheep gives is a gene, which starts at 2e16 molecules a puff. A puff of that size costs nothing, or 4 s of the sheep's reserves. Among kin, a lamb grows up beside its mother. Among strangers, it is born anywhere in the field.">
  <condition name="kin"/>
  <condition name="strangers"><set path="sheep.life.scatter" value="300"/></condition>
  <vary path="sheep.life.puff-cost" values="0 10"/>
  <measure kind="sheep" step="20" from="4000" complexity="off"/>
  <report>
    <plot measure="sheep_alarm-scent" against="sheep.life.puff-cost"/>
  </report>
</experiment>

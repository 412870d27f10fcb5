<?xml version="1.0" encoding="UTF-8"?>
<!-- Two wolves cross a paddock of deer, one after the other: the scene of the study herd-emotion.
     The deer let them come close, so that one camera can see it all. -->
<scenario version="1" seed="1" duration="45">
  <field width="56" depth="40"/>
  <rock x="-17" y="13" radius="1.4"/>
  <tree x="21" y="15" radius="0.35"/>
  <herd species="deer" count="15" radius="11"/>
  <event at="0" set="deer.flight-zone.radius" value="11"/>
  <animal species="wolf">
    <waypoint t="0" x="-27" y="-6"/>
    <waypoint t="5" x="-24" y="-5"/>
    <waypoint t="16" x="-4" y="0"/>
    <waypoint t="22" x="12" y="5"/>
    <waypoint t="34" x="-6" y="17"/>
    <waypoint t="45" x="-24" y="18"/>
  </animal>
  <animal species="wolf">
    <waypoint t="0" x="27" y="-19"/>
    <waypoint t="18" x="26" y="-17"/>
    <waypoint t="28" x="8" y="-9"/>
    <waypoint t="36" x="-12" y="-8"/>
    <waypoint t="45" x="-26" y="-16"/>
  </animal>
</scenario>

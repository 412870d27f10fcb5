<?xml version="1.0" encoding="UTF-8"?>
<!-- Twenty sheep graze, until a wolf walks up from the west, rushes them and leaves. Those that see
     it take fright, the rest smell their fear, and all bunch and flee until they calm. -->
<scenario version="1" seed="1" duration="100" tick-rate="30">
  <field width="160" depth="120" relief="3" hill-width="55"/>
  <weather temperature="15" wind-speed="1" wind-from="270"/>

  <water x="22" y="26" radius="7"/>
  <rock x="-18" y="20" radius="2.2"/>
  <rock x="-14.5" y="22" radius="1.1"/>
  <rock x="34" y="-24" radius="1.8"/>
  <tree x="-34" y="24" radius="0.35"/>
  <tree x="-27" y="31" radius="0.3"/>
  <tree x="36" y="33" radius="0.4"/>
  <tree x="50" y="-8" radius="0.3"/>
  <wall x1="-30" y1="-26" x2="4" y2="-32"/>

  <herd species="sheep" count="20" x="0" y="0" radius="14"/>

  <animal species="wolf">
    <waypoint t="0" x="-56" y="8"/>
    <waypoint t="15" x="-30" y="4"/>
    <waypoint t="20" x="-18" y="1"/>
    <waypoint t="26" x="4" y="-2"/>
    <waypoint t="29" x="6" y="-8"/>
    <waypoint t="36" x="-12" y="-14"/>
    <waypoint t="62" x="-74" y="-20"/>
  </animal>
</scenario>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Twenty sheep and two prowling wolves in an 80 m square, after the flocking experiment in section
     6.3 of Delgado-Mata's thesis. experiments/thesis.xml compares the rules in it. -->
<scenario version="1" duration="300">
  <field width="80" depth="80"/>
  <rules stamina="off"/>
  <herd species="sheep" count="20" radius="14"/>
  <animal species="wolf">
    <waypoint t="0" x="-35" y="-30"/>
    <waypoint t="45" x="25" y="-8"/>
    <waypoint t="75" x="30" y="32"/>
    <waypoint t="120" x="-32" y="20"/>
    <waypoint t="160" x="-5" y="-32"/>
    <waypoint t="210" x="32" y="25"/>
    <waypoint t="255" x="-30" y="30"/>
    <waypoint t="300" x="-20" y="-30"/>
  </animal>
  <animal species="wolf">
    <waypoint t="0" x="35" y="35"/>
    <waypoint t="40" x="-22" y="30"/>
    <waypoint t="80" x="-30" y="-25"/>
    <waypoint t="125" x="33" y="-30"/>
    <waypoint t="170" x="5" y="28"/>
    <waypoint t="215" x="-33" y="-20"/>
    <waypoint t="260" x="30" y="-28"/>
    <waypoint t="300" x="28" y="28"/>
  </animal>
</scenario>

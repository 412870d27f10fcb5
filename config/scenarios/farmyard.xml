<?xml version="1.0" encoding="UTF-8"?>
<!-- Six tame sheep and two keepers who look alike. One feeds them, and the other shouts. Later each
     calls, and the sheep answer only the first. They go to her through the farther gate, because the
     one who shouted is standing at the nearer. In the viewer, walk in and be a keeper yourself. -->
<scenario version="1" duration="180">
  <field width="60" depth="44"/>
  <event at="0" set="sheep.flight-zone.ignores" value="person"/>

  <fence x1="6" y1="-22" x2="6" y2="-15"/>
  <gate name="south" x1="6" y1="-15" x2="6" y2="-12"/>
  <fence x1="6" y1="-12" x2="6" y2="4"/>
  <gate name="north" x1="6" y1="4" x2="6" y2="7"/>
  <fence x1="6" y1="7" x2="6" y2="22"/>
  <water x="-22" y="-14" radius="3"/>
  <tree x="-24" y="15" radius="0.4"/>
  <tree x="24" y="-16" radius="0.4"/>

  <herd species="sheep" brain="companion" count="6" x="-12" y="4" radius="4"/>

  <animal name="feeder" species="person">
    <waypoint t="0" x="4" y="5.5"/>
    <waypoint t="8" x="-7" y="5"/>
    <waypoint t="32" x="-7" y="5"/>
    <waypoint t="42" x="6" y="5.5"/>
    <waypoint t="50" x="17" y="4"/>
    <deed at="8" do="good-food" for="22"/>
    <deed at="100" do="call" for="80"/>
  </animal>

  <animal name="shouter" species="person">
    <waypoint t="0" x="20" y="10"/>
    <waypoint t="34" x="20" y="10"/>
    <waypoint t="46" x="6" y="5.5"/>
    <waypoint t="54" x="-3" y="5.5"/>
    <waypoint t="62" x="-3" y="5.5"/>
    <waypoint t="70" x="4.5" y="5.5"/>
    <deed at="54" do="shout" for="5"/>
    <deed at="80" do="call" for="12"/>
  </animal>
</scenario>

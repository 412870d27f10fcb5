<?xml version="1.0" encoding="UTF-8"?>
<!-- One sheep that cannot run, and a wolf that walks up to it and away: how fear follows the flight
     zone. Try: skittish plot scare -->
<scenario version="1" duration="90">
  <rules grazing="off" pheromones="off"/>
  <animal species="sheep" x="0" y="0" heading="0"/>
  <event at="0" set="sheep.escape.weight" value="0"/>
  <animal species="wolf">
    <waypoint t="0" x="25" y="0"/>
    <waypoint t="22" x="3" y="0"/>
    <waypoint t="30" x="27" y="0"/>
  </animal>
</scenario>

<?xml version="1.0" encoding="UTF-8"?>
<!-- A swarm goes through Law's nine moods, 20 s each. Then its own emotions choose, and a wolf walks
     under it. In the viewer, Swarm has the sliders. -->
<scenario version="1" duration="240">
  <field width="80" depth="80"/>
  <tree x="-13" y="16"/>
  <tree x="15" y="21"/>
  <swarm species="bee" count="30" presets="law-final" mood="normal"/>
  <event at="20" set="swarm.mood" value="happy"/>
  <event at="40" set="swarm.mood" value="angry"/>
  <event at="60" set="swarm.mood" value="confused"/>
  <event at="80" set="swarm.mood" value="sad"/>
  <event at="100" set="swarm.mood" value="neurotic"/>
  <event at="120" set="swarm.mood" value="drunk"/>
  <event at="140" set="swarm.mood" value="tired"/>
  <event at="160" set="swarm.mood" value="frightened"/>
  <event at="180" set="swarm.mood" value="auto"/>
  <animal species="wolf">
    <waypoint t="180" x="-36" y="4"/>
    <waypoint t="220" x="36" y="-2"/>
  </animal>
</scenario>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Hunts every species whose diet is grass, and each of those fears it. -->
<species version="1" name="wolf" diet="meat" figure="wolf" brain="hunter">
  <body radius="0.24" height="0.8" meat="150"/>
  <individuals size="0.1" speed="0.08" boldness="0"/>
  <motion walk="1.1" top-speed="6.5" lag="0.5" turn-rate="360">
    <scale emotion="anger" by="0.3"/>
  </motion>
  <stamina mass="40" force="500" drag="0.04" strength="22000" recovery="150"/>

  <sight range="150"/>
  <gland name="anger-gland" odour="anger" molecules="2e16" relays="2"/>

  <cohesion radius="30" weight="0.3"/>
  <spacing radius="5" weight="0.5"/>
  <alignment weight="0.3"/>
  <separation radius="0.8" weight="1.5"/>

  <hunting stalk="1.6" reach="0.5"/>
  <needs fills="60" ruminates="1200"/>
</species>

<?xml version="1.0" encoding="UTF-8"?>
<!-- A sheep whose whole life takes ten minutes, so that a run can hold many generations. Its values are
     tuned to that pace, and are not those of real sheep. docs/generations.md explains them. -->
<species version="1" name="sheep" diet="grass" figure="sheep" brain="breeding-grazer">
  <body radius="0.22" height="0.75" meat="35"/>
  <individuals size="0.1" speed="0.1" boldness="0"/>
  <motion walk="0.8" top-speed="3" lag="0.5" turn-rate="270">
    <scale emotion="fear" by="0.5"/>
  </motion>

  <sight range="30" glance-rate="1"/>
  <flight-zone radius="8" blind-spot="60" memory="2"/>
  <gland name="fear-gland" odour="fear" above="0.4" molecules="2e16" relays="2"/>

  <cohesion radius="10" weight="0">
    <scale emotion="fear" by="5"/>
  </cohesion>
  <spacing radius="2" weight="0.5"/>
  <alignment weight="0"/>
  <separation radius="1" weight="1.5"/>
  <escape weight="4"/>

  <grazing stand="0.4" walk="0.8" turn="0.4" lower="0.4" eat="6" raise="0.4"
           speed="1" turn-rate="60" cell-lasts="3"/>
  <needs fills="60" ruminates="30" starves="120" repays="12"/>

  <life span="600" matures="100" weans="50" gestation="30" litter="1.5" rest="50"
        mates-within="10" fed="0.7" cost="0.2" decays="40" running-cost="1"/>
  <!-- Rams are larger, and rest more (Ruckstuhl 1998, on bighorn sheep). -->
  <male>
    <set path="body.radius" value="0.26"/>
    <set path="ruminate.bias" value="0.55"/>
  </male>

  <!-- The marker does nothing, so it shows what chance alone does to a gene. -->
  <gene name="marker" heritability="0.5"/>
  <gene name="speed" heritability="0.4" low="2" high="5" spread="0.15" mutation="0.1" cost="1"/>
  <gene name="flight-distance" heritability="0.4" low="1" high="15" spread="1" mutation="0.1"/>
  <gene name="sociability" heritability="0.5" low="0" high="3" spread="0.01" mutation="5"/>
  <gene name="alarm-scent" heritability="0.5" low="1" high="6e16" spread="4e15" mutation="0.1"/>
</species>

<?xml version="1.0" encoding="UTF-8"?>
<!-- A grazer that flocks, and passes its fear on. Units are metres, seconds and degrees, and
     docs/xml.md explains each value. -->
<species version="1" name="sheep" diet="grass" figure="sheep" brain="grazer">
  <body radius="0.22" height="0.75" meat="300"/>
  <individuals size="0.1" speed="0.1" boldness="1"/>
  <motion walk="0.6" top-speed="3" lag="0.5" turn-rate="270">
    <scale emotion="fear" by="1"/>
  </motion>
  <stamina mass="60" force="600" drag="0.05" strength="25000" recovery="150"/>

  <sight range="100" glance-rate="5"/>
  <flight-zone radius="15" blind-spot="60" memory="3"/>
  <!-- Gains by where the odour came from: Delgado-Mata's appendix F. -->
  <nose threshold="2e-14">
    <receptor odour="fear" own="0.9" other="0.4" food="0.9"/>
    <receptor odour="anger" own="0.5" other="0.7" food="0.5"/>
    <receptor odour="joy" own="0.7" other="0.1" food="0.7"/>
    <receptor odour="water" water="0.9"/>
    <receptor odour="food" food="0.9"/>
  </nose>
  <gland name="fear-gland" odour="fear" above="0.4" molecules="5e16" repeat-while="flight-zone"/>
  <gland name="anger-gland" odour="anger" above="0.4" molecules="2e16" relays="2"/>
  <gland name="joy-gland" odour="joy" above="0.4" molecules="2e16" relays="2"/>

  <!-- Each rule's weight is multiplied by 1 + the sum of (by x emotion). -->
  <cohesion radius="15" weight="0.2">
    <scale emotion="fear" by="12"/>
    <scale emotion="distress" by="2"/>
    <scale emotion="desire" by="1"/>
  </cohesion>
  <spacing radius="7" weight="0.5">
    <scale emotion="fear" by="-3"/>
    <scale emotion="anger" by="1.5"/>
    <scale emotion="desire" by="-1"/>
  </spacing>
  <alignment weight="0.5">
    <scale emotion="fear" by="0.7"/>
    <scale emotion="joy" by="0.8"/>
  </alignment>
  <separation radius="1.2" weight="1.5">
    <scale emotion="fear" by="1"/>
    <scale emotion="anger" by="1"/>
  </separation>
  <escape weight="3">
    <scale emotion="fear" by="1"/>
  </escape>

  <grazing stand="1.5" walk="2" turn="1" lower="0.6" eat="12" raise="0.6"
           speed="0.35" turn-rate="45" cell-lasts="240"/>
  <needs fills="900" ruminates="600" starves="864000" parches="259200"/>
</species>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Warier, faster and looser than sheep. What is left out is as in docs/xml.md. -->
<species version="1" name="deer" diet="grass" figure="deer" brain="grazer">
  <body radius="0.25" height="1.2" meat="400"/>
  <individuals size="0.15" speed="0.1" boldness="1"/>
  <motion walk="0.9" top-speed="5" lag="0.4" turn-rate="270">
    <scale emotion="fear" by="1"/>
  </motion>
  <stamina mass="70" force="900" drag="0.025" strength="35000" recovery="250"/>

  <sight range="150"/>
  <flight-zone radius="30" blind-spot="50" memory="4"/>
  <gland name="fear-gland" odour="fear" repeat-while="flight-zone"/>
  <gland name="anger-gland" odour="anger" molecules="2e16" relays="2"/>
  <gland name="joy-gland" odour="joy" molecules="2e16" relays="2"/>

  <cohesion radius="20" weight="0.25">
    <scale emotion="fear" by="7"/>
    <scale emotion="distress" by="2"/>
    <scale emotion="desire" by="1"/>
  </cohesion>
  <spacing radius="9" weight="0.6">
    <scale emotion="fear" by="-3"/>
    <scale emotion="anger" by="1.5"/>
    <scale emotion="desire" by="-1"/>
  </spacing>
  <alignment weight="0.5">
    <scale emotion="fear" by="0.8"/>
    <scale emotion="joy" by="0.8"/>
  </alignment>
  <separation radius="2" weight="2.5">
    <scale emotion="fear" by="1"/>
    <scale emotion="anger" by="1"/>
  </separation>
  <escape weight="5.5">
    <scale emotion="fear" by="1"/>
  </escape>

  <grazing stand="2.5" eat="10" speed="0.45"/>
</species>

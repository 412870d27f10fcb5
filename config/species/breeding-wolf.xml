<?xml version="1.0" encoding="UTF-8"?>
<!-- A wolf that lives at the pace of `breeding-sheep`. docs/generations.md explains its values. -->
<species version="1" name="wolf" diet="meat" figure="wolf" brain="breeding-hunter">
  <body radius="0.24" height="0.8" meat="1"/>
  <individuals size="0.1" speed="0.08" boldness="0"/>
  <motion walk="1.5" top-speed="5" lag="0.5" turn-rate="360"/>
  <sight range="22" glance-rate="1"/>

  <cohesion radius="21" weight="0"/>
  <spacing radius="8" weight="0.1"/>
  <alignment weight="0"/>
  <separation radius="0.8" weight="1.5"/>

  <hunting stalk="1.6" reach="0.5"/>
  <confusion by="0.7" radius="5" lasts="15"/>
  <needs fills="20" ruminates="60" starves="220" repays="4"/>

  <life span="600" matures="120" weans="80" gestation="30" litter="4" rest="90"
        mates-within="300" desire="0.6" fed="0.7" cost="0.2" decays="20"/>
</species>

<?xml version="1.0" encoding="UTF-8"?>
<!-- For a <swarm>, where walk is the cruising speed. Like its figure, it is far larger than life. -->
<species version="1" name="bee" diet="grass" figure="bee" brain="swarmer">
  <body radius="0.1" height="0.2" meat="0"/>
  <individuals size="0.1" speed="0.1" boldness="1"/>
  <motion walk="2" top-speed="7" lag="0.08" turn-rate="720"/>
  <flight-zone radius="12" blind-spot="0" memory="1"/>
  <gland name="fear-gland" odour="fear" above="0.4" molecules="5e16" repeat-while="flight-zone"/>
  <cohesion radius="4"/>
  <escape weight="1.5"/>
</species>

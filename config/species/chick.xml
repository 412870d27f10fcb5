<?xml version="1.0" encoding="UTF-8"?>
<!-- The creature of Delgado-Mata's first architecture, BAMUVA. It feels its way with three whiskers. -->
<species version="1" name="chick" diet="grass" figure="chick" brain="seeker">
  <body radius="0.1" height="0.2" meat="10"/>
  <individuals size="0.1" speed="0.15" boldness="0"/>
  <motion walk="0.3" top-speed="0.7" lag="0.15" turn-rate="240"/>
  <whiskers range="1" angle="40"/>
  <jostle time="1.5"/>
  <separation radius="0.4" weight="0.8"/>
</species>

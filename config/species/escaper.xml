<?xml version="1.0" encoding="UTF-8"?>
<!-- The escaper of Bian and Liu's game. Mass, strength, drag and the burdens are from their table 1.
     They give no force or recovery. -->
<species version="1" name="escaper" diet="grass" figure="person" brain="escaper">
  <body radius="0.2" height="1.65" meat="0"/>
  <individuals size="0" speed="0" boldness="0"/>
  <!-- Force and drag alone decide the speed. -->
  <motion walk="1.4" top-speed="50" lag="0" turn-rate="720"/>
  <stamina mass="75" force="100" drag="0.01" strength="11000" recovery="150">
    <burden emotion="joy" by="0.16667"/>
    <burden emotion="fear" by="0.33333"/>
    <burden emotion="surprise" by="0.16667"/>
    <burden emotion="anger" by="0.16667"/>
    <burden emotion="sadness" by="0.08333"/>
    <burden emotion="disgust" by="0.08333"/>
  </stamina>
</species>

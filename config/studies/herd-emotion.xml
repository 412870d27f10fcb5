<?xml version="1.0" encoding="UTF-8"?>
<!-- After experiment 2 in section 6.2 of Delgado-Mata's thesis: what do flocking, escape and emotion
     each add? The conditions and the five planned comparisons are his. -->
<study version="1" kind="clips" scenario="scenes/raid.xml" title="Deer and wolves"
  about="We are studying how computer-animated animals come across. There are no right answers, and it takes about eight minutes.">
  <camera from="5" until="35" distance="30" pitch="27"/>

  <condition name="None">
    <set path="rules.flocking" value="off"/>
    <set path="rules.escape" value="off"/>
    <set path="rules.emotion" value="off"/>
  </condition>
  <condition name="Escape">
    <set path="rules.flocking" value="off"/>
    <set path="rules.emotion" value="off"/>
  </condition>
  <condition name="Flocking">
    <set path="rules.escape" value="off"/>
    <set path="rules.emotion" value="off"/>
  </condition>
  <condition name="Flocking and escape">
    <set path="rules.emotion" value="off"/>
  </condition>
  <condition name="Emotion"/>

  <scale from="1" to="10" low="Not at all" high="Very much"/>
  <question name="real" text="Could these have been real deer, from the way they acted?"/>
  <question name="natural" text="Did they behave like animals, not like machines?"/>
  <question name="aware" text="Did they seem aware of their surroundings?"/>
  <question name="each-other" text="Did they seem aware of each other?"/>
  <question name="responsive" text="Did they respond to what happened around them?"/>
  <question name="feeling" text="Did they seem to have feelings about it?"/>
  <question name="enriching" text="Was the scene the richer for their movement?"/>

  <background name="computers" text="How well do you know computers?"
    to="5" low="Hardly" high="Very well"/>
  <background name="virtual-worlds" text="How well do you know 3D games or virtual worlds?"
    to="5" low="Hardly" high="Very well"/>
  <background name="animals" text="How well do you know the ways of animals?"
    to="5" low="Hardly" high="Very well"/>
  <remarks text="Did anything stand out, for better or worse?"/>

  <compare first="None" second="Flocking"/>
  <compare first="Escape" second="Flocking"/>
  <compare first="Escape" second="Flocking and escape"/>
  <compare first="Flocking" second="Flocking and escape"/>
  <compare first="Flocking and escape" second="Emotion"/>
</study>

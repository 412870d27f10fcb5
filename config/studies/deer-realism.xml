<?xml version="1.0" encoding="UTF-8"?>
<!-- After experiment 1 in section 6.2 of Delgado-Mata's thesis: does richer behaviour make a scene
     more believable? His participants stood in a CAVE for minutes. These watch short clips, so the
     two questions about being inside the scene ask about watching it. -->
<study version="1" kind="clips" scenario="scenes/glade.xml" title="Deer in a clearing"
  about="We are studying how computer-animated animals come across. There are no right answers, and it takes about five minutes.">
  <camera from="3" until="23" x="0" y="-2" distance="21" pitch="15"/>

  <condition name="Still">
    <set path="rules.grazing" value="off"/>
    <set path="rules.flocking" value="off"/>
  </condition>
  <condition name="Walking">
    <set path="wander.bias" value="5"/>
    <set path="rules.flocking" value="off"/>
  </condition>
  <condition name="Varied"/>

  <scale from="1" to="7" low="Not at all" high="Very much"/>
  <question name="looks" text="Did the deer look like real deer?"/>
  <question name="interest" text="Did the scene hold your interest?"/>
  <question name="contribution" text="Did the deer make the place more believable?"/>
  <question name="alive" text="Did they strike you as living creatures?"/>
  <question name="intelligent" text="Did there seem to be a mind behind what they did?"/>
  <question name="presence" text="Did you feel as though you were there?"/>
  <question name="behaviour" text="Did they act as real deer would?"/>
  <question name="ease" text="Was it easy to settle into watching?"/>
  <question name="surroundings" text="Did they respond to what was around them?"/>
  <question name="each-other" text="Did they respond to each other?"/>

  <remarks text="Did anything stand out, for better or worse?"/>
</study>

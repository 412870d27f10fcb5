<?xml version="1.0" encoding="UTF-8"?>
<!-- The brain of a farm animal that knows its keepers. It grazes and drinks as the grazer does, and
     has the emotional memory of Mocholí et al. docs/memory.md has the rules. -->
<brain version="1" name="companion">
  <memory slots="8" span="60" spread="0.3" tolerance="0.2">
    <innate deed="offer" happiness="0.5"/>
    <innate deed="good-food" courage="0.3" calmness="0.4" happiness="0.7" faithfulness="0.7"/>
    <innate deed="bad-food" calmness="-0.3" happiness="-0.9" faithfulness="-0.7"/>
    <innate deed="shout" courage="-0.8" calmness="-0.3" happiness="-0.4" faithfulness="-0.5"/>
    <innate deed="chase" courage="-1" happiness="-0.5"/>
    <innate species="wolf" courage="-0.7"/>
    <innate species="dog" courage="-0.3" calmness="-0.4"/>
  </memory>

  <cortex>
    <sensor name="flight-zone"/>
    <sensor name="companions"/>
    <sensor name="fear-scent"/>
    <sensor name="water-known"/>
    <sensor name="chewing"/>
    <sensor name="swallowing"/>
    <sensor name="fullness"/>
    <sensor name="roaming"/>
    <sensor name="illness" plot="on"/>
    <sensor name="goal"/>
    <sensor name="no-route"/>
    <sensor name="deed" sense="seen1-deed" weight="0.1"/>
    <!-- What the most intense stimulus makes it feel, innately or from memory. -->
    <sensor name="dread" feeling="fear" plot="on"/>
    <sensor name="hostility" feeling="aggressiveness"/>
    <sensor name="liking" feeling="happiness" plot="on"/>
    <sensor name="loyalty" feeling="faithfulness" plot="on"/>
    <sensor name="distrust" feeling="disloyalty"/>
    <sensor name="nearness" feeling="nearness"/>
    <sensor name="called" feeling="called"/>
  </cortex>

  <hypothalamus>
    <drive name="hunger" growth="0.0035" start="0.6" spread="0.6">
      <input from="chewing" weight="-0.01"/>
    </drive>
    <drive name="thirst" growth="0" start="-1.5" spread="1">
      <input from="water-known" weight="0.002"/>
      <input from="swallowing" weight="-0.12"/>
    </drive>
    <drive name="curiosity" growth="0.009" start="-1.2" spread="1">
      <input from="roaming" weight="-0.035"/>
    </drive>
  </hypothalamus>

  <amygdala>
    <emotion name="fear" threshold="0.4" rise="0.3" fall="4" plot="on">
      <input from="flight-zone" weight="1"/>
      <input from="fear-scent" weight="0.7"/>
      <input from="dread" times="close" weight="0.7"/>
      <input from="companions" weight="-0.1"/>
    </emotion>
    <emotion name="anger" threshold="0.4" rise="1" fall="5">
      <input from="hostility" times="close" weight="1"/>
    </emotion>
    <emotion name="joy" threshold="0.4" rise="1" fall="6" plot="on">
      <input from="liking" times="nearness" weight="1"/>
      <input from="illness" weight="-1"/>
    </emotion>
  </amygdala>

  <basal-ganglia persistence="0.15">
    <!-- Within 6.5 m, at the default range of attention. -->
    <top name="close" function="sigmoid" threshold="0.84" gain="80"><input from="nearness"/></top>
    <top name="errand" function="linear"><input from="goal" weight="0.95"/></top>
    <top name="aversion" function="sigmoid" threshold="0.25" gain="40">
      <input from="dread" weight="1"/>
      <input from="distrust" weight="0.5"/>
    </top>
    <!-- The deeds from 4 on are food. It draws the animal, and so does a friend who calls. -->
    <top name="food" function="sigmoid" threshold="0.35" gain="200"><input from="deed"/></top>
    <intermediate name="attraction" function="sigmoid" threshold="0.2" gain="40">
      <input from="liking" times="food" weight="1"/>
      <input from="loyalty" times="called" weight="1"/>
      <input from="dread" weight="-1"/>
    </intermediate>

    <bottom name="graze">
      <input from="hunger" weight="0.75"/>
      <input from="fear" weight="-1.5"/>
    </bottom>
    <bottom name="drink">
      <input from="thirst" times="water-known" weight="0.7"/>
      <input from="swallowing" weight="0.1"/>
      <input from="fear" weight="-1.5"/>
    </bottom>
    <bottom name="ruminate">
      <input from="fullness" weight="0.7"/>
      <input from="fear" weight="-3"/>
    </bottom>
    <bottom name="wander">
      <input from="curiosity" weight="0.55"/>
      <input from="fear" weight="-1.5"/>
    </bottom>
    <bottom name="ail" action="rest" function="linear">
      <input from="illness" weight="1.2"/>
      <input from="fear" weight="-1.5"/>
    </bottom>
    <bottom name="travel" function="linear">
      <input from="errand" weight="1"/>
      <input from="fear" weight="-1.5"/>
      <input from="aversion" times="close" weight="-1"/>
    </bottom>
    <bottom name="approach" function="linear" plot="on">
      <input from="attraction" weight="0.8"/>
      <input from="no-route" weight="-1"/>
      <input from="flight-zone" weight="-2"/>
    </bottom>
    <bottom name="avoid" function="linear" plot="on"><input from="aversion" times="close" weight="1"/></bottom>
    <bottom name="flee" function="linear"><input from="flight-zone" weight="2"/></bottom>
    <!-- Frightened by nothing that it can see, it makes for the middle of its flock. -->
    <bottom name="huddle"><input from="fear" times="companions" weight="0.7"/></bottom>
  </basal-ganglia>
</brain>

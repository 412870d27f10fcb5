<?xml version="1.0" encoding="UTF-8"?>
<!-- Sheep and wolves are born, breed and die for a dozen generations, and the sheep evolve.
     Try: skittish plot generations -->
<scenario version="1" duration="4800" tick-rate="5">
  <field width="220" depth="220"/>
  <weather temperature="18" seasonal-swing="0" daily-swing="0"/>
  <air sniff-rate="2.5"/>
  <grass regrowth="180"/>
  <herd name="flock" species="breeding-sheep" count="600" width="210" depth="210"/>
  <herd name="wolves" species="breeding-wolf" count="50" width="210" depth="210"/>
</scenario>

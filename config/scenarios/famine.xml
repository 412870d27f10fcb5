<?xml version="1.0" encoding="UTF-8"?>
<!-- A fed and watered sheep on bare ground, fenced off from the pond: how hunger and thirst grow, and
     anger with them. Try: skittish plot famine -->
<scenario version="1" duration="3600" tick-rate="10">
  <field width="60" depth="40"/>
  <grass cover="0"/>
  <water x="22" y="0" radius="4"/>
  <fence x1="12" y1="-20" x2="12" y2="20"/>
  <animal species="sheep" x="-10" y="0"/>
  <event at="0" set="hunger.start" value="-4"/>
  <event at="0" set="thirst.start" value="-4"/>
</scenario>

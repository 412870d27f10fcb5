<?xml version="1.0" encoding="UTF-8"?>
<!-- A dog drives 14 ewes across an 80 by 50 m field, as in the study by Jadhav et al. (2024). Like
     their tracks, the run begins with the dog behind a gathered flock and ends when it arrives.
     docs/sheepdog.md compares the two. -->
<scenario version="1" duration="120" until="folded">
  <tuning file="driven-ewes"/>
  <field width="80" depth="50"/>
  <fold x="24" y="3" radius="5"/>
  <herd species="sheep" count="14" x="-20" y="-3" radius="2.2"/>
  <animal species="dog" x="-26" y="-5" heading="20"/>
</scenario>

<!-- Skittish 0.1.0 was interrupted after 5 of these 8 runs, and left the other files beside this. -->
<experiment scenario="field.xml" seeds="4">
  <vary path="herd.count" values="3 5"/>
</experiment>

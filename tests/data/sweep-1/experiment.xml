<!-- Skittish 0.1.0 swept this into the results.sqlite and results.csv beside it. -->
<experiment scenario="field.xml" seeds="2">
  <vary path="herd.count" values="3 -1 5"/>
  <report><paths where="herd.count=3"/></report>
</experiment>

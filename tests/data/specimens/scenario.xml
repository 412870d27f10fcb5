<scenario>
  <field longitude="-11.2063" latitude="57.00404" elevation="../../../config/scenarios/valley/heights.tif"/>
  <layer file="../../../config/scenarios/valley/heights.tif" as="grass" low="130" high="180"/>
  <air/>
  <scenery model="triangle.obj"/>
  <herd species="species.xml"><goal/></herd>
</scenario>

<scenario>
  <air/>
  <scenery model="triangle.obj"/>
  <herd species="species.xml"><goal/></herd>
</scenario>

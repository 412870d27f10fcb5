<species name="specimen" diet="meat">
  <attention/><warmth/><confusion/>
  <life><gene name="size"/></life>
  <male><set path="body.radius" value="0.3"/></male>
  <female><set path="body.radius" value="0.2"/></female>
</species>

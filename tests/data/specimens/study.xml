<study kind="moods" scenario="moods"><mood name="angry"/></study>

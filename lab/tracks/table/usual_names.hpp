#pragma once

#include <array>
#include <string_view>

/// The usual names of columns, in order of preference, and spelt as ColumnName's keys.
namespace skittish::lab::usual {

struct Axes {
    std::string_view x;
    std::string_view y;
    bool geographic;
};
inline constexpr auto axes = std::to_array<Axes>({
    {"locationlong longitude lon long lng decimallongitude gpslongitude gpslon gpslong",
     "locationlat latitude lat decimallatitude gpslatitude gpslat", true},
    {"x posx xpos positionx xposition xcoord coordx xcoordinate centroidx xcentroid centerx "
     "xcenter centrex xcentre locationx locx cx easting east utmeasting utmx xutm utme",
     "y posy ypos positiony yposition ycoord coordy ycoordinate centroidy ycentroid centery "
     "ycenter centrey ycentre locationy locy cy northing north utmnorthing utmy yutm utmn",
     false},
});
inline constexpr auto axis_words = std::to_array<Axes>({
    {"longitude lon long lng", "latitude lat", true},
    {"x easting", "y northing", false},
});
/// Pairs such as vel_x and vel_y are not animals.
inline constexpr std::string_view not_animals =
    "v vel velocity speed a acc accel acceleration d delta dir heading err error sd std var mag "
    "gyro size scale";

inline constexpr std::string_view times =
    "timestamp datetime time t timestamputc datetimeutc utcdatetime datetimegmt timeutc utctime "
    "timegmt gmttime utc gmt fixtime gpstime acquisitiontime dateandtime elapsed elapsedtime "
    "timeelapsed unixtime epoch epochtime ts positiont trialtime localtime localtimestamp "
    "studylocaltimestamp timeofday seconds secs sec second s ms millis milliseconds minutes hours "
    "days";
inline constexpr std::string_view frames =
    "frame framenumber frameno framenum framenr frameid frameidx frameindex frames slice step "
    "timestep tick";
inline constexpr std::string_view dates =
    "date dateutc utcdate dategmt gmtdate fixdate gpsdate localdate";
inline constexpr auto calendar = std::to_array<std::string_view>(
    {"year yr", "month", "day", "hour hr hours", "minute min minutes", "second sec seconds"});

/// Those of trackR and Movebank, whose files also have other columns that look like ids.
inline constexpr std::string_view sure_ids = "trackfixed individuallocalidentifier";
inline constexpr std::string_view ids =
    "id animal animalid animalname animalno individual individualid ind indiv identity name "
    "subject subjectid track trackid trajectory tag tagid taglocalidentifier collar collarid "
    "device deviceid agent agentid particle object objectid sheep goat cow fish bird";
inline constexpr std::string_view not_animal_ids =
    "eventid rowid recordid fixid pointid frameid studyid sensortypeid trialid sessionid runid "
    "driveid videoid groupid herdid siteid speciesid cameraid";
inline constexpr std::string_view kinds =
    "kind species individualtaxoncanonicalname taxon animaltype agenttype";
inline constexpr std::string_view maybe_kinds = "type role class category";
inline constexpr std::string_view trials =
    "trial trialid trialno session sessionid run runid drive driveid replicate video videoid";
inline constexpr std::string_view flags =
    "ignore outlier manuallymarkedoutlier algorithmmarkedoutlier "
    "importmarkedoutlier";

}  // namespace skittish::lab::usual

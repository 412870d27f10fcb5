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
    {"x xcor posx xpos positionx xposition xcoord coordx xcoordinate centroidx xcentroid centerx "
     "xcenter centrex xcentre locationx locx cx easting east utmeasting utmx xutm utme",
     "y ycor posy ypos positiony yposition ycoord coordy ycoordinate centroidy ycentroid centery "
     "ycenter centrey ycentre locationy locy cy northing north utmnorthing utmy yutm utmn",
     false},
});
inline constexpr auto axis_words = std::to_array<Axes>({
    {"longitude lon long lng", "latitude lat", true},
    {"x easting xcor xpos", "y northing ycor ypos", false},
});
/// Pairs such as vel_x and vel_y are not animals.
inline constexpr std::string_view not_animals =
    "v vel velocity speed a acc accel acceleration d delta dir heading err error sd std var mag "
    "gyro size scale roi region rect bbox box bounding min max offset origin crop corner deploy "
    "force target goal feeder mean avg average median";
/// One column that holds both coordinates, as (1.5, 2).
inline constexpr std::string_view pairs = "pos position xy centroid";
/// Words that say nothing of whose position it is.
inline constexpr std::string_view fillers = "pos position coord coordinate of";
/// With the number after it, such a word separates herds that were filmed side by side.
inline constexpr std::string_view arenas = "arena tank pen";

/// The middle of a body.
inline constexpr std::string_view centres =
    "wcentroid centroid pcentroid center centre bodycenter bodycentre centerofmass centreofmass "
    "centerpoint centrepoint com body midbody thorax torso trunk middle";
inline constexpr std::string_view body_parts =
    "head nose snout muzzle beak mouth neck ear eye withers shoulder spine back dorsal abdomen hip "
    "rump tail tailbase tailtip leftear rightear paw hoof foot leg knee wing fin part";
/// The same point, before or after some treatment.
inline constexpr std::string_view treatments =
    "raw smooth smoothed filtered corrected interpolated";
/// Beside a body part, these are more of its name.
inline constexpr std::string_view part_qualifiers =
    "left right base tip front fore hind rear mid top end start point";
/// In a table with a row for each body part.
inline constexpr std::string_view part_columns =
    "bodypart bodyparts node nodename keypoint keypoints";

inline constexpr std::string_view times =
    "timestamputc datetimeutc utcdatetime datetimegmt timestamp datetime time t timeutc utctime "
    "timegmt gmttime utc gmt fixtime gpstime acquisitiontime dateandtime elapsed elapsedtime "
    "timeelapsed unixtime epoch epochtime ts positiont trialtime localtime localtimestamp "
    "studylocaltimestamp timeofday seconds secs sec second s ms millis milliseconds minutes hours "
    "days";
/// Bonsai names a column by its whole path, such as Item2.Timestamp.
inline constexpr std::string_view time_endings = "timestamp seconds milliseconds timeofday";
inline constexpr std::string_view frames =
    "frame framenumber frameno framenum framenr frameid frameidx frameindex frames slice step "
    "timestep tick ticks";
inline constexpr std::string_view dates =
    "date dateutc utcdate dategmt gmtdate fixdate gpsdate localdate";
inline constexpr auto calendar = std::to_array<std::string_view>(
    {"year yr", "month", "day", "hour hr hours", "minute min minutes", "second sec seconds"});

/// Those of trackR and Movebank, whose files have other columns that look like ids.
inline constexpr std::string_view sure_ids = "trackfixed individuallocalidentifier";
inline constexpr std::string_view ids =
    "id animal animalid animalname animalno individual individuals individualid ind indiv identity "
    "name "
    "subject subjectid track trackid trajectory tag tagid taglocalidentifier collar collarid "
    "device deviceid agent agentid particle object objectid sheep goat cow fish bird who";
inline constexpr std::string_view not_animal_ids =
    "eventid rowid recordid fixid pointid frameid studyid sensortypeid trialid sessionid runid "
    "driveid videoid arenaid tankid blobid trackletid groupid herdid siteid speciesid cameraid";
inline constexpr std::string_view kinds =
    "kind species individualtaxoncanonicalname taxon animaltype agenttype";
inline constexpr std::string_view maybe_kinds = "type role class category";
inline constexpr std::string_view trials =
    "trial trialid trialno session sessionid run runid drive driveid replicate video videoid "
    "runnumber ensemble arena arenaid tank tankid";
inline constexpr std::string_view flags = "ignore outlier missing";
inline constexpr std::string_view movebank_flags =
    "manuallymarkedoutlier algorithmmarkedoutlier importmarkedoutlier";

}  // namespace skittish::lab::usual

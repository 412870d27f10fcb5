#include <fmt/core.h>
#include <gmock/gmock.h>

#include "common/maths/random.hpp"
#include "lab/tracks/read.hpp"
#include "lab/tracks/table/text.hpp"
#include "tests/support/files.hpp"

namespace skittish::test {
namespace {

using lab::TrackHints;
using testing::ElementsAre;
using testing::HasSubstr;

lab::TrackStream stream_in(const std::string& bytes, const TrackHints& hints = {}) {
    Warnings warnings;
    const auto streams = lab::parse_track_streams("t.csv", bytes, hints, warnings);
    EXPECT_EQ(streams.size(), 1);
    return streams.front();
}

/// "0: 1,2 3,4 | 0.5: ...", with "-" for an animal that is absent.
std::string samples_in(const std::string& bytes, const TrackHints& hints = {}) {
    std::string text;
    try {
        for (const auto& [time_s, fixes] : lab::tracks_of(stream_in(bytes, hints)).samples) {
            text += fmt::format("{}{:g}:", text.empty() ? "" : " | ", time_s);
            for (const lab::Fix& fix : fixes)
                text += fix.present() ? fmt::format(" {:g},{:g}", fix.x, fix.y) : " -";
        }
    } catch (const InputError& error) {
        return error.what();
    }
    return text;
}

constexpr const char* two_animals = "0: 1.5,2 3,-4 | 0.5: 2.5,2 3,-5";

TEST(TrackTables, AnEncodingIsStatedAndNeverGuessed) {
    const auto with_name = [](const std::string& name) {
        return "time,id,x,y\n0," + name + ",1.5,2\n0,Zoë,3,-4\n";
    };
    const std::string legacy = "time,id,x,y\n0,Ann,1.5,2\n0,Zo\xEB,3,-4\n";
    EXPECT_THAT(samples_in(legacy), testing::AllOf(testing::StartsWith("t.csv:3: expected UTF-8"),
                                                   testing::HasSubstr("--encoding")));
    const TrackHints western{.encoding = "windows-1252"};
    EXPECT_EQ(lab::table_text("t.csv", legacy, western), with_name("Ann"));
    EXPECT_EQ(lab::table_text("t.csv", "\uFEFF" + with_name("Åsa"), western), with_name("Åsa"));
    EXPECT_EQ(lab::table_text("t.csv", "\xA3\xE1ka", {.encoding = "ISO-8859-2"}), "Łáka");
    EXPECT_THAT(samples_in(legacy, {.encoding = "runes"}), testing::HasSubstr("found \"runes\""));
    EXPECT_THAT(
        lab::table_text("t.gpx", "<?xml version='1.0' encoding='ISO-8859-1'?><gpx>Zo\xEB", {}),
        testing::EndsWith("Zoë"));
}

TEST(TrackTables, ReadAlikeHoweverTheyAreSaved) {
    const std::string rows = "0,1,1.5,2\n0,2,3,-4\n0.5,1,2.5,2\n0.5,2,3,-5\n";
    const std::string plain = "time,id,x,y\n" + rows;
    std::string utf16 = "\xFF\xFE";
    for (const char letter : plain) utf16 += {letter, '\0'};
    // NOLINTBEGIN(bugprone-suspicious-missing-comma): long files span two lines
    for (const std::string& file : std::vector<std::string>{
             plain,
             utf16,
             "\xEF\xBB\xBF" + plain,
             "Ewes at Köln, \"trial 2\nrate,2,of,10\n# columns: time, x, y\n\n" + plain +
                 ",,,\n \n",
             plain + plain + "Total,,10,-5\n",
             "time,id,x,y\n# time, x, y as measured\ns,,m,m\n" + rows + "end of file",
             "Time (s), Animal ID, Pos_X [m], posY\n" + rows,
             "sep=;\r\nTIME;ID;X;Y;\r\n0;1;1,5;2;\r\n0;2;3;-4;\r\n0,5;1;2,5;2;\r\n0,5;2;3;\u22125;"
             "\r\n",
             "y\tx\tid\tt\r-5\t3\t2\t0.5\r2\t1.5\t01\t0\r2\t2.5\t1.0\t0.5\r-4\t3\t2\t0",
             "# time id x y\n 0  1 1.5\t2\n0 2 3 -4\n5e-1 1 2.5 2\n0.5 2 3 -5\n",
             "time|name|x|y\n0|a, b|1.5|2\n0|c|3|-4\n0.5|A, B|2.5|2\n0.5|c|3|-5\n",
             "time,id,x,y\n\"0\",1,\"1,5\",2\n0,2,3,-4,a "
             "note\n\"0,5\",1,\"2,5\",2\n\"0,5\",2,3,-5\n",
             "\"time\" \"id\" \"x\" \"y\"\n\"1\" 0 1 1.5 2\n\"2\" 0 2 3 -4\n\"3\" 0.5 1 2.5 "
             "2\n\"4\" 0.5 2 3 -5\n",
             "id,time,tag,x,y\n1,0,#1,1.5,2\n2,0,#2,3,-4\n3,0.5,#1,2.5,2\n4,0.5,#2,3,-5\n",
             "time_ms,ewe_id,x (cm),y "
             "(cm)\n0,1,150,200\n0,2,300,-400\n500,1,250,200\n500,2,300,-500\n",
             "t;id;x_mm;y_mm\n0;1;1.500,0;2 "
             "000\n0;2;3.000;-4.000\n0,5;1;2.500;2.000\n0,5;2;3.000;-5.000\n",
             ",seconds,x1,y1,x2,y2\n0,0,1.5,2,3,-4\n1,0.5,2.5,2,3,-5\n",
             "t,Ann_x,Ann_y,Bea_x,Bea_y,vel_x,vel_y\n0,1.5,2,3,-4,0,0\n0.5,2.5,2,3,-5,0,0\n",
             "t,x,y,x.1,y.1\n0,1.5,2,3,-4\n0.5,2.5,2,3,-5\n",
         })
        EXPECT_EQ(samples_in(file), two_animals) << file;
    // NOLINTEND(bugprone-suspicious-missing-comma)

    EXPECT_EQ(samples_in(rows, {.header = {"time", "id", "x", "y"}}), two_animals);
    EXPECT_EQ(
        samples_in("when,who,a,b\n" + rows, {.id = "Who", .time = "when", .x = "a", .y = "b"}),
        two_animals);
    EXPECT_EQ(samples_in("frame,id,x,y\n7,1,3,4\n7,2,6,-8\n8,1,5,4\n8,2,6,-10\n",
                         {.frames_per_s = 2, .metres_per_unit = 0.5}),
              two_animals);
}

TEST(TrackTables, ReadEveryUsualSpellingOfTime) {
    // Each pair is 90 s apart.
    for (const auto& [header, first, second] : std::vector<std::array<std::string, 3>>{
             {"timestamp", "2014-06-30 23:59:00.000", "2014-07-01T00:00:30Z"},
             {"timestamp", "2014-06-04T12:00:00+02:00", "2014-06-04 04:31:30 -0530"},
             {"timestamp", "2014-10-26 02:59:00 CEST", "2014-10-26 02:00:30 CET"},
             {"timestamp", "30/06/2014 23:59", "01/07/2014 00:00:30"},
             {"timestamp", "6/30/14 11:59:00 PM", "7/1/14 12:00:30 AM"},
             {"timestamp", "04.06.2014 11:59:00 a.m.", "04.06.2014 12:00:30\u202fp.m."},
             {"timestamp", "30 June 2014 23:59:00", "01-Jul-14 00:00:30"},
             {"timestamp", "\"Jun 30, 2014 23:59:00\"", "Tue Jul  1 00:00:30 2014"},
             {"timestamp", "20140630T235900Z", "2014/07/01 0:00:30"},
             {"timestamp", "20140630235900", "20140701000030"},
             {"timestamp", "1404172740", "1404172830"},
             {"timestamp", "1404172740000", "1404172830000"},
             {"datetime", "41820.9993055556", "41821.0003472222"},
             {"time", "23:59:00", "0:00:30"},
             {"time", "00:10.5", "01:40.5"},
             {"time (min)", "1", "2.5"},
             {"date,time", "2014-06-30,23:59:00", "2014-07-01,0:00:30"},
             {"date,time", "20140630,235900", "20140701,000030"},
             {"date,time", "41820,0.9993055556", "41821,0.0003472222"},
             {"year,month,day,hour,minute,second", "2014,6,30,23,59,0", "2014,7,1,0,0,30"},
         }) {
        EXPECT_EQ(samples_in(fmt::format("{},x,y\n{},1,1\n{},2,2\n", header, first, second)),
                  "0: 1,1 | 90: 2,2")
            << first;
    }
    EXPECT_EQ(samples_in("date,x,y\n04/06/2014,1,1\n05/06/2014,2,2\n",
                         {.date_order = lab::DateOrder::dmy}),
              "0: 1,1 | 86400: 2,2");
}

TEST(TrackTables, WhatIsInDoubtNamesItsLineAndItsFlag) {
    for (const auto& [file, start, cure] : std::vector<std::array<std::string, 3>>{
             {"date,x,y\n04/06/2014,1,1\n05/06/2014,2,2\n", "t.csv:2:", "--date-order dmy"},
             {"date,x,y\n14/06/2014,1,1\n06/15/2014,2,2\n", "t.csv:3:", "one order"},
             {"t,id,track,x,y\n0,1,1,0,0\n0,2,2,1,1\n1,2,1,0,0\n1,1,2,1,1\n",
              "t.csv:1:", "--id track"},
             {"t,which,x,y\n0,a,0,0\n0,b,1,1\n1,a,0,0\n1,b,1,1\n", "t.csv:", "--id"},
             {"t,x,y\n0,\"1,234\",999\n", "t.csv:2:", "--decimal"},
             {"t;x;y\n0;1,5;2\n1;1.234;2\n", "t.csv:3:", "--decimal"},
             {"time,x,y\n07:30,1,1\n07:31,2,2\n", "t.csv:2:", "--time-unit"},
             {"time,x,y\n41820.99930556,1,1\n", "t.csv:2:", "--time-unit d"},
             {"when,x,y\n0,1,1\n", "t.csv:1:", "--time"},
             {"title\nt,a,b\n0,1,1\n", "t.csv:2:", "--x and --y"},
             {"0,1,1\n1,2,2\n", "t.csv:1:", "--columns"},
             {"t,lon,lat\n0,10,120\n", "t.csv:2:", "--lat"},
             {"t,id,near_x,near_y,far_x,far_y\n0,1,1,1,2,2\n0,2,5,5,6,6\n", "t.csv:1:", "--x"},
             {"t,x,y\n\n0,1,5,2,5\n", "t.csv:3:", "needs quotes"},
             {"t,x,y,note\n0,1,1,\"two\nlines\"\n1,2,north,\n", "t.csv:4:", "expected a number"},
             {"t,x,y,note\n0,1,1,\"open\n1,2,2,\n", "t.csv:2:", "never closed"},
             {"t,x,y\n", "t.csv:1:", "no row"},
             {"", "t.csv:1:", "empty"},
             {"PK\3\4", "t.csv:", "CSV"},
         })
        EXPECT_THAT(samples_in(file), AllOf(testing::StartsWith(start), HasSubstr(cure))) << file;
}

TEST(TrackTables, CountWhatTheyLeaveOut) {
    const std::string file =
        "t,id,x,y,ignore\n0,a,0,0,F\n1,a,1,0,F\n1,a,2,0,F\n2,a,NA,0,F\n3,a,3,0,F\n1e9,a,0,0,F\n"
        "0,b,0,5,F\n1,b,1,5,F\n2,b,2,5,F\n3,b,3,5,F\n4,b,9,9,TRUE\n,b,1,1,F\n";
    EXPECT_EQ(samples_in(file), "0: 0,0 0,5 | 1: 1.5,0 1,5 | 2: - 2,5 | 3: 3,0 3,5");
    EXPECT_THAT(stream_in(file).repairs, testing::FieldsAre(7, 2, 1, 1, 1, 0, 1, 0, 0, 0));
    EXPECT_THAT(samples_in(file, {.bridge_s = 2}), HasSubstr("2: 2.25,0 2,5"));
}

TEST(TrackTables, TakeNoVelocityAcrossAPause) {
    EXPECT_EQ(samples_in("t,x,y\n0,0,0\n1,1,0\n2,2,0\n60,9,9\n61,9,8\n"),
              "0: 0,0 | 1: 1,0 | 2: 2,0 | 3: - | 60: 9,9 | 61: 9,8");
}

TEST(TrackTables, ClocksOutOfStepAreInterpolatedToOne) {
    std::string file = "t,id,x,y\n";
    for (int i = 0; i < 5; ++i) file += fmt::format("{0},a,{0},0\n{1},b,{1},1\n", 4 * i, 4 * i + 1);
    EXPECT_EQ(samples_in(file), "0: 4,0 4,1 | 4: 8,0 8,1 | 8: 12,0 12,1 | 12: 16,0 16,1");
    EXPECT_EQ(stream_in(file).repairs.out_of_step, 5);
    EXPECT_EQ(stream_in(file).repairs.interpolated, 4);
    EXPECT_THAT(samples_in(file, {.resample_s = 1e-6}), HasSubstr("--resample"));
}

TEST(TrackTables, TellAnimalsApartOnlyWhereTheyMust) {
    EXPECT_EQ(stream_in("t,id,x,y\n0,1,0,0\n0,01,1,1\n1,1,0,0\n1,01,1,1\n").animals.size(), 2);
    std::string file = "t,id,kind,x,y\n0,1,shep,0,0\n0,1,dog,5,5\n";
    for (int i = 1; i < 20; ++i)
        file += fmt::format("{},1,{},0,0\n", i, i == 7 ? "SHEEP" : "sheep");
    const auto kind_is = [](const char* kind) {
        return testing::Field(&lab::Tracks::Animal::kind, kind);
    };
    EXPECT_THAT(stream_in(file).animals, ElementsAre(kind_is("dog"), kind_is("sheep")));
    EXPECT_THAT(stream_in("t,dog_x,dog_y,x2,y2\n0,1,1,2,2\n", {.default_kind = "goat"}).animals,
                ElementsAre(kind_is("goat"), kind_is("dog")));
}

TEST(TrackTables, DegreesBecomeMetresAnywhereOnEarth) {
    // The lengths of 0.001° on WGS 84.
    for (const auto& [a, b, metres] : std::vector<std::tuple<std::string, std::string, double>>{
             {"179.9995,0", "-179.9995,0", 111.319},
             {"0,89.9995", "180,89.9995", 111.694},
             {"10,60", "10.001,60", 55.800},
             {"359.9995,45", "-0.0005,45.001", 111.132},
             {"10°W,45°S", "10°0'0\"W,45°0'3.6\"S", 111.132},
         }) {
        const auto tracks =
            lab::tracks_of(stream_in(fmt::format("t,id,lon,lat\n0,a,{}\n0,b,{}\n", a, b)));
        const std::vector<lab::Fix>& fixes = tracks.samples.at(0).fixes;
        EXPECT_NEAR(distance(fixes.at(0), fixes.at(1)), metres, 0.002) << a;
    }
    const auto stream =
        stream_in("t,lon,lat\n0,10,50\n1,10,50\n2,10.1,50\n3,10,50\n4,0,0\n5,10,50\n");
    EXPECT_EQ(stream.repairs.spikes, 1);
    EXPECT_EQ(stream.repairs.blank, 1);
}

TEST(TrackTables, FilesOfOneAnimalMakeAHerdAndTrialsDoNot) {
    const Scratch scratch;
    scratch.write("ann.csv", "t,x,y\n0,1.5,2\n0.5,2.5,2\n");
    scratch.write("bea.CSV", "t;y;x\n0;-4;3\n0,5;-5;3\n");
    scratch.write("README.txt", "Two ewes.");
    Warnings warnings;
    const lab::Tracks herd = lab::read_tracks(scratch.path(), {}, warnings);
    ASSERT_EQ(herd.animals.size(), 2);
    EXPECT_EQ(herd.animals[1].name, "bea");
    EXPECT_EQ(herd.samples.at(1).fixes[1].y, -5);
    EXPECT_EQ(
        lab::read_track_streams({scratch.path()}, {.grouping = lab::Grouping::apart}, warnings)
            .size(),
        2);
    EXPECT_EQ(
        lab::parse_track_streams("t", "trial,t,x,y\n1,0,0,0\n2,0,1,1\n3,0,2,2\n", {}, warnings)
            .size(),
        3);
}

TEST(TrackTables, ManyShortTracksAreNeverSpreadIntoATable) {
    std::string file = "t,id,x,y\n";
    for (int i = 0; i < 20'000; ++i) file += fmt::format("{},{},0,0\n", i, i / 2);
    EXPECT_EQ(stream_in(file).animals.size(), 10'000);
    EXPECT_THAT(samples_in(file), HasSubstr("check --id"));
}

TEST(TrackTables, ADamagedFileGivesOrderedSamplesOrAnInputError) {
    const std::string sound =
        "date,time,id,kind,lon,lat\n2015-09-10,7:00:00,1,goat,15.1,-22.3\n2015-09-10,7:00:01,2,"
        "goat,15.1,-22.3\n"
        "2015-09-10,7:00:02,1,goat,15.1,-22.3\n2015-09-10,7:00:03,2,dog,15.1,-22.3\n";
    const std::string_view letters("0123456789,;:.-/e\"\n #\xE9\0", 23);
    int readable = 0;
    for (std::uint32_t trial = 0; trial < 3'000; ++trial) {
        std::string file = sound;
        for (std::uint32_t change = 0; change <= trial % 4; ++change) {
            const auto random = draw(3, Purpose::review, trial, change);
            file.replace(
                static_cast<std::size_t>(random[0] * static_cast<float>(file.size())),
                random[1] < 0.5F ? 1 : 0, 1,
                letters[static_cast<std::size_t>(random[2] * static_cast<float>(letters.size()))]);
        }
        std::vector<double> times;
        const std::string error = input_error_of([&] {
            stream_in(file).replay([&](double time_s, auto /*seen*/) { times.push_back(time_s); });
        });
        EXPECT_TRUE(std::ranges::is_sorted(times)) << file;
        EXPECT_NE(times.empty(), error == "(no error)") << file;
        readable += times.empty() ? 0 : 1;
    }
    EXPECT_GT(readable, 300);
}

}  // namespace
}  // namespace skittish::test

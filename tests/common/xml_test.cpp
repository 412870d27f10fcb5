#include <gmock/gmock.h>

#include "common/xml/path.hpp"
#include "common/xml/reader.hpp"
#include "tests/support/files.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

const std::string sample =
    "<?xml version=\"1.0\"?>\n<farm>\n  <ewe name=\"Zoë\"\n       age=\"3.5\"/>\n</farm>\n";

struct Ewe {
    std::string name;
    double age;
    int line;

    friend bool operator==(const Ewe&, const Ewe&) = default;
};

Ewe read_ewe(const std::string& bytes) {
    const xml::Node root = xml::parse({"f.xml", bytes});
    xml::Reader reader(root, "farm");
    const xml::Element element = reader.root().child("ewe");
    Ewe ewe{element.required_name("name"), element.required_number("age", {0, 20, "years"}),
            element.location("age").line};
    reader.finish();
    return ewe;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

std::string widened(const std::string& latin1, std::size_t width, bool big_endian) {
    std::string wide;
    for (const char letter : latin1)
        wide += big_endian ? std::string(width - 1, '\0') + letter
                           : letter + std::string(width - 1, '\0');
    return wide;
}

std::string declaring(const std::string& encoding, const std::string& text) {
    return replaced(text, "?>", " encoding=\"" + encoding + "\"?>");
}

TEST(Xml, HowAFileWasSavedChangesNothing) {
    const std::string latin1 = replaced(sample, "ë", "\xEB");
    const std::vector<std::string> variants{
        sample,
        "\xEF\xBB\xBF" + sample,
        replaced(sample, "\n", "\r\n"),
        replaced(sample, "\n", "\r"),
        declaring("ISO-8859-1", latin1),
        declaring("windows-1252", latin1),
        declaring("IBM850", replaced(sample, "ë", "\x89")),
        "\xEF\xBB\xBF" + declaring("windows-1252", sample),
        "\xFF\xFE" + widened(replaced(latin1, "\n", "\r\n"), 2, false),
        "\xFE\xFF" + widened(latin1, 2, true),
        widened(latin1, 2, false),
        widened(latin1, 4, true),
        declaring("UTF-16", sample),
        replaced(sample, "\"3.5\"", "' \t+3.50\u00a0 '"),
        replaced(sample, "3.5", "35e-1"),
        replaced(sample, "<farm>",
                 "<farm xmlns:xsi='x' xsi:noNamespaceSchemaLocation='y'><!-- <ram/> -->"),
    };
    for (const std::string& variant : variants)
        EXPECT_EQ(read_ewe(variant), (Ewe{"Zoë", 3.5, 4})) << variant;
}

TEST(Xml, AFileThatBeliesItsDeclarationIsRefusedUnlessARecordingHoldsIt) {
    const std::string latin1 = replaced(sample, "ë", "\xEB");
    const std::vector<std::pair<std::string, std::string>> cases{
        {latin1, "f.xml:3: expected UTF-8 text, but this line is in another encoding"},
        {declaring("UTF-8", latin1), "f.xml:3: expected UTF-8 text"},
        {declaring("US-ASCII", latin1), "f.xml:3: expected US-ASCII text"},
        {declaring("runes", latin1), "f.xml: expected an encoding such as UTF-8"},
        {declaring("ISO-8859-1", sample), "f.xml:1: expected encoding=\"UTF-8\""},
        {widened(" " + latin1.substr(latin1.find('\n')), 2, true), "f.xml:3: expected UTF-8 text"},
    };
    for (const auto& each : cases) {
        EXPECT_THAT(input_error_of([&] { read_ewe(each.first); }), StartsWith(each.second));
        Sources recorded(Sources::Files{{"f.xml", each.first}});
        EXPECT_EQ(xml::parse(recorded.open("f.xml", {})).children.at(0).find("name")->value, "Zoë");
    }
}

TEST(Xml, AnErrorGivesTheFileTheLineAndWhatWasExpected) {
    const auto error = [](const std::string& from, const std::string& to) {
        return input_error_of([&] { read_ewe(replaced(sample, from, to)); });
    };
    for (const std::string value : {"nan", "inf", "-1", "21", "", "3 years", "1e999", "0x3"}) {
        EXPECT_EQ(error("3.5", value),
                  "f.xml:4: <ewe age=\"" + value + "\">: expected years from 0 to 20");
    }
    EXPECT_THAT(error("3.5", "3,5"), HasSubstr("with a point for decimals"));
    EXPECT_EQ(error("age=", "years="),
              "f.xml:3: <ewe>: expected the attribute age: years from 0 to 20");
    EXPECT_EQ(error("age=", "ages="),
              "f.xml:4: <ewe ages=\"3.5\">: expected age, which is missing; did you mean age?");
    EXPECT_EQ(error("/>", " agee='1'/>"),
              "f.xml:4: <ewe> has no attribute agee: expected name or age; did you mean age?");
    EXPECT_EQ(error("/>", " age='1'/>"), "f.xml:4: <ewe> has age twice; expected it once");
    EXPECT_EQ(error("</farm>", "<ew/></farm>"),
              "f.xml:5: <farm> cannot hold <ew>: expected ewe; did you mean ewe?");
    EXPECT_THAT(error("</farm>", "<ewe/></farm>"), StartsWith("f.xml:5: <ewe>: expected only one"));
    EXPECT_THAT(error("</farm>", "oops</farm>"),
                StartsWith("f.xml:5: expected an element or a <!-- comment -->"));
    EXPECT_THAT(error("</farm>", "</farn>"), StartsWith("f.xml:5: expected well-formed XML"));
    EXPECT_THAT(error("</farm>", "</farm><farm/>"),
                StartsWith("f.xml:5: expected the end of the file"));
    EXPECT_THAT(error("<farm>", "<farm version='2'>"), HasSubstr("needs a newer Skittish"));
    EXPECT_EQ(error("farm", "zoo"), "f.xml:2: expected <farm>, found <zoo>");
    EXPECT_THAT(error(sample, ""), StartsWith("f.xml:1: expected an XML element"));
    EXPECT_THAT(error("<ewe", std::string("\0<ewe", 5)), StartsWith("f.xml:3: expected XML text"));
}

TEST(Xml, ASyntaxErrorNamesTheElementAtFaultAndItsLine) {
    const std::vector<std::tuple<std::string, int, std::string>> cases{
        {"<a>\n<b x='1'>\n<c/>\n<d>\n</a>", 2,
         "<b> is never closed; end it with />, or put </b> before the </a> on line 5"},
        {"<a>\n<b>\n<b>\n</b>\n</a>", 2, "<b> is never closed"},
        {"\n<a>\n<b/>\n", 2, "<a> is never closed; put </a> before the end of the file"},
        {"<a>\n<b>\n</c>\n</a>", 3, "found </c>, but the <b> on line 2 needs </b>"},
        {"<a>\n<b/>\n<c/>\n</b>\n</a>", 4,
         "</b> closes nothing, since the <b> on line 2 has ended"},
        {"<a/>\n</z>", 2, "</z> closes nothing"},
        {"<a>\n<b x='1'\n\n<c/></a>", 2, "<b> must have each value in quotes"},
        {"<a>\n<b x='1/>\n<c y='2'/></a>", 2, "<b> must have each value in quotes"},
        {"<a>\n<b x=1/></a>", 2, "<b> must have each value in quotes"},
        {"<a><!-- x -->\n<!-- y\n<b/>\n</a>", 2, "a comment must begin with <!-- and end with -->"},
    };
    for (const auto& [text, line, message] : cases) {
        const Source source{"f.xml", text};
        EXPECT_THAT(
            input_error_of([&] { xml::parse(source); }),
            StartsWith("f.xml:" + std::to_string(line) + ": expected well-formed XML: " + message));
    }
}

TEST(Xml, AnEntityIsReadIfXmlKnowsItAndOtherwiseRefused) {
    for (const auto& [written, name] : {std::pair("&#90;o&#xEB;", "Zoë"),
                                        {"&amp;nbsp; &lt;&gt;&quot;&apos;", "&nbsp; <>\"'"},
                                        {"R&D & Q; &", "R&D & Q; &"}})
        EXPECT_EQ(read_ewe(replaced(sample, "Zoë", written)).name, name);
    for (const char* written :
         {"Zo&euml;", "&amp;&x;", "a&#0;b", "&#xD800;", "&#x110000;", "&#9a;"}) {
        EXPECT_THAT(input_error_of([&] { read_ewe(replaced(sample, "Zoë", written)); }),
                    testing::AllOf(StartsWith("f.xml:3: <ewe name="), HasSubstr("unknown entity")))
            << written;
    }
}

TEST(Xml, ANameHasAtMost64BytesWhetherOrNotItIsRead) {
    const std::string longest(64, 'a');
    EXPECT_EQ(read_ewe(replaced(sample, "Zoë", longest)).name, longest);
    for (const std::string& text : {replaced(sample, "Zoë", longest + "..."),
                                    replaced(sample, "<farm", "<farm name='" + longest + "a'")})
        EXPECT_THAT(input_error_of([&] { read_ewe(text); }), HasSubstr("at most 64 bytes"));
    EXPECT_EQ(xml::as_name(longest + "a"), longest.substr(3) + "...");
}

TEST(Xml, TagsAndAttributesAreLimited) {
    EXPECT_EQ(input_error_of([] { read_ewe(std::string(1'000'001, '<')); }),
              "f.xml: expected at most 1,000,000 tags in a file, found 1,000,001");
    EXPECT_EQ(input_error_of([] { read_ewe(std::string(8'000'002, '"')); }),
              "f.xml: expected at most 4,000,000 attributes in a file, found 4,000,001");
}

TEST(Xml, NestingIsLimited) {
    std::string deep;
    for (int i = 0; i < 100'000; ++i) deep += "<a>";
    for (int i = 0; i < 100'000; ++i) deep += "</a>";
    EXPECT_EQ(input_error_of([&] { read_ewe(deep); }),
              "f.xml:1: expected elements nested at most 32 deep");
}

TEST(Xml, EveryCutOffFileIsRefused) {
    for (std::size_t length = 0; length < sample.size() - 1; ++length) {
        EXPECT_THAT(input_error_of([&] { read_ewe(sample.substr(0, length)); }),
                    StartsWith("f.xml:"))
            << length;
    }
}

TEST(Sources, FileSizeIsLimited) {
    EXPECT_THAT(input_error_of([] { Sources().open("/dev/zero", {}); }),
                HasSubstr("it is over 64 MiB"));
}

TEST(Path, FindsByTagOrNameAndThenByWhatAnInputIsFrom) {
    xml::Node root = xml::parse(
        {"f", "<a><b name='x'><in from='y'/></b><b name='y'><in from='z'/><in from='x'/></b></a>"});
    const auto set = [&](const std::string& path) {
        return xml::Assignment(path, path, root.place).apply(root);
    };
    ASSERT_TRUE(set("b.k") && set("y.k") && set("y.x.k"));
    EXPECT_EQ(root.children[0].find("k")->value, "b.k");
    EXPECT_EQ(root.children[1].find("k")->value, "y.k");
    EXPECT_EQ(root.children[1].children[1].find("k")->value, "y.x.k");
    EXPECT_FALSE(set("z.k"));
    EXPECT_FALSE(set("a.z.k"))
        << "sheep.fear must not stop at a <scale emotion='fear'> of the species";
}

}  // namespace
}  // namespace skittish::test

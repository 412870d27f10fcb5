// config/skittish.xsd is written from what the readers ask of files that hold every element.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "brain/files/format.hpp"
#include "common/os/output_file.hpp"
#include "common/os/process.hpp"
#include "common/xml/schema_collector.hpp"
#include "figure/figure_file.hpp"
#include "lab/study/design/study.hpp"
#include "lab/sweep/experiment_file.hpp"
#include "server/map_program.hpp"
#include "tests/support/process.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

std::vector<std::string> files_under(const std::filesystem::path& folder) {
    std::vector<std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.path().extension() == ".xml") files.push_back(entry.path());
    }
    return files;
}

/// The shipped files, and some with the elements that those lack.
std::vector<std::string> specimens() {
    std::vector<std::string> files = files_under(source_folder() / "config");
    for (const std::string& file : files_under(source_folder() / "tests/data/specimens"))
        files.push_back(file);
    return files;
}

/// Species, tunings and presets are read with the scenarios that use them.
void read_specimen(const std::string& file) {
    Sources sources;
    Warnings warnings;
    const Source source = sources.open(file, {});
    const xml::Node root = xml::parse(source);
    if (root.name == "scenario") load_scenario(file, {}, warnings, map_reader());
    if (root.name == "brain" || root.name == "bamuva") brain::read(root);
    if (root.name == "figure") figure::load_figure(sources, file, {});
    if (root.name == "experiment") lab::load_experiment(source, warnings);
    if (root.name == "study") study::load_study(file, warnings);
}

std::string declaration_of(const std::string& name,
                           const xml::SchemaCollector::Attribute& attribute) {
    using enum xml::SchemaCollector::Attribute::Type;
    const std::string start = fmt::format(R"(    <xs:attribute name="{}")", name);
    switch (attribute.type) {
        case text: return start + "/>\n";
        case count: return start + " type=\"xs:nonNegativeInteger\"/>\n";
        case on_off: return start + " type=\"switch\"/>\n";
        case number:
            if (attribute.words == std::set<std::string>{"a number"})
                return start + " type=\"xs:double\"/>\n";
            return fmt::format(
                "{} type=\"xs:double\"><xs:annotation><xs:documentation>{}</xs:documentation>"
                "</xs:annotation></xs:attribute>\n",
                start, fmt::join(attribute.words, "; "));
        default:
            // Offered, not enforced: letter case is free, and some lists are a user's own names.
            return fmt::format(
                "{}><xs:simpleType><xs:union memberTypes=\"xs:string\"><xs:simpleType>"
                "<xs:restriction base=\"xs:string\">\n      <xs:enumeration value=\"{}\"/>\n    "
                "</xs:restriction></xs:simpleType></xs:union></xs:simpleType></xs:attribute>\n",
                start, fmt::join(attribute.words, "\"/><xs:enumeration value=\""));
    }
}

std::string type_of(const std::string& root, const std::string& name,
                    xml::SchemaCollector::Element element) {
    std::string type = fmt::format("  <xs:complexType name=\"{}.{}\">\n", root, name);
    if (!element.children.empty()) {
        type += "    <xs:choice minOccurs=\"0\" maxOccurs=\"unbounded\">\n";
        for (const std::string& child : element.children)
            type += fmt::format("      <xs:element name=\"{0}\" type=\"{1}.{0}\"/>\n", child, root);
        type += "    </xs:choice>\n";
    }
    element.attributes.try_emplace("name");
    // These become x and y before any reader sees them.
    for (const std::string end : {"", "1", "2"}) {
        if (root != "scenario" || !element.attributes.contains("x" + end)) continue;
        using enum xml::SchemaCollector::Attribute::Type;
        element.attributes["longitude" + end] = {number, {"degrees east"}};
        element.attributes["latitude" + end] = {number, {"degrees north"}};
    }
    for (const auto& [attribute, kind] : element.attributes)
        type += declaration_of(attribute, kind);
    return type + "  </xs:complexType>\n";
}

std::string schema_of(const xml::SchemaCollector& collector) {
    std::string schema = R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- The names and types in Skittish's XML files, for editors. `skittish check` knows the ranges too.
     tests/cli/schema_test.cpp writes this file. -->
<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xs:simpleType name="switch"><xs:union><xs:simpleType><xs:restriction base="xs:token">
    <xs:enumeration value="on"/><xs:enumeration value="off"/>
  </xs:restriction></xs:simpleType><xs:simpleType><xs:restriction base="xs:token">
    <xs:pattern value="yes|no|true|false|y|n|1|0"/>
  </xs:restriction></xs:simpleType></xs:union></xs:simpleType>
)";
    for (const auto& [root, format] : collector.formats) {
        // A swarm is also read alone, when an event changes it. The other is the thesis's format.
        if (root == "swarm" || root == "contents") continue;
        schema += fmt::format("\n  <xs:element name=\"{0}\" type=\"{0}.{0}\"/>\n", root);
        for (const auto& [name, element] : format) {
            schema += type_of(root, name, element);
            for (const std::string& child : element.children)
                EXPECT_TRUE(format.contains(child)) << "no " << root << " has a " << child;
        }
    }
    return schema + "</xs:schema>\n";
}

Outcome validate(std::vector<std::string> files) {
    files.insert(files.begin(),
                 {"xmllint", "--noout", "--schema", source_folder() / "config/skittish.xsd"});
    return Process(files).finish();
}

TEST(Schema, IsWhatTheReadersAskFor) {
    xml::SchemaCollector collector;  // NOLINT(misc-const-correctness): the readers fill it
    for (const std::string& file : specimens()) read_specimen(file);
    const std::string schema = schema_of(collector);
    const std::string fresh = program_folder().parent_path() / "skittish.xsd";
    OutputFile file(fresh);
    file.write(schema);
    file.finish();
    EXPECT_TRUE(schema == read_file(source_folder() / "config/skittish.xsd"))
        << "a format has changed: copy " << fresh << " to config/";
}

TEST(Schema, AcceptsEveryShippedFileAndRefusesSlips) {
    const Outcome outcome = validate(specimens());
    EXPECT_EQ(outcome.status, 0) << outcome.err;

    const Scratch scratch;
    for (const std::string slip :
         {"<heard/>", R"(<herd cuont="3"/>)", R"(<herd x="far"/>)", R"(<rules escape="maybe"/>)"}) {
        EXPECT_THAT(validate({scratch.write("a.xml", "<scenario>" + slip + "</scenario>")}).err,
                    testing::HasSubstr("fails to validate"))
            << slip;
    }
}

}  // namespace
}  // namespace skittish::test

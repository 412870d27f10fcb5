#pragma once

#include <filesystem>
#include <string>

#include "lab/study/design/study.hpp"

/// The three things that `skittish study` does.
namespace skittish::study {

/// Checks what loading leaves for later, and says what the study is.
std::string check(const Study& study);

/// Makes any clips that are missing, and then serves until it is interrupted.
void serve(const Study& study, const std::filesystem::path& folder, const std::string& listen);

/// Writes the report beside the answers. The study may be being served meanwhile.
void report(const Study& study, const std::filesystem::path& folder);

}  // namespace skittish::study

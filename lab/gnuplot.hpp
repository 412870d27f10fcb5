#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Speaking to gnuplot, 5.4 or 6, so that users' text stays text.
namespace skittish::lab::gnuplot {

/// A string in a script, such as a file's name, in which gnuplot runs and expands nothing.
std::string literal(std::string_view bytes);
/// A string in a script that is drawn as it is written. It holds no control character but "\n".
std::string label(std::string_view text);

/// What the script writes to standard output, or nothing if gnuplot is not installed. Throws if
/// gnuplot fails or is interrupted.
std::optional<std::string> run(const std::string& terminal, const std::string& script);

/// The picture that gnuplot's output stands for. Throws if the output stops short.
std::string finished_picture(std::string output);

}  // namespace skittish::lab::gnuplot

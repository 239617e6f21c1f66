// Each function only hands its arguments on. It is written out so that editors and type checkers see its keywords.
#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>
#include <map>

#include "generate.hpp"
#include "lovasz/commands/table.hpp"

namespace lovasz::generate {
namespace {

/// These go by position too, after the command line's own arguments.
const std::map<std::string, std::string> further_arguments{{"link", "scores?"}, {"score", "scores? labels?"}};

std::string answer_class(std::string command) {
  const std::map<std::string, std::string> named{{"link", "Predictions"}, {"plot", "Picture"}, {"export", "Export"}};
  if (named.contains(command)) return named.at(command);
  command[0] = static_cast<char>(std::toupper(command[0]));
  return command + "Answer";
}

std::string parameter(const table::Option& option, bool is_required) {
  const table::Value& value = option.value;
  std::string type = value.python;
  if (type == "Literal") type += fmt::format("[\"{}\"]", fmt::join(table::words_in(value.names), "\", \""));
  if (type == "int") type = "SupportsIndex";  // NumPy's integers are no ints.
  if (value.repeats) type += fmt::format(" | Iterable[{}]", type);
  return fmt::format("    {}: {}{},\n", option.name, type,
                     is_required      ? ""
                     : type == "bool" ? " = False"
                                      : " | None = None");
}

std::string described(const table::Option& option) {
  constexpr std::size_t width = 120;
  std::string text;
  std::string line = fmt::format("        {}:", option.name);
  for (const std::string& word : table::words_in(option.help)) {
    if (line.size() + 1 + word.size() > width) text += std::exchange(line, "           ") + '\n';
    line += ' ' + word;
  }
  return text + line + '\n';
}

/// `link` gives a data frame for a data frame.
std::string overloads_of_link(const std::string& parameters) {
  constexpr const char* overload = "\n\n@overload\ndef link(\n{}) -> {}: ...\n";
  const std::string with_frame = boost::replace_first_copy(parameters, "scores: Table | None = None", "scores: Frame");
  return fmt::format(overload, with_frame, "Any") + fmt::format(overload, parameters, "answers.Predictions");
}

std::string definition_of(const table::Command& command) {
  std::vector<table::Option> keywords = table::options_of(command, table::FrontEnd::python);
  const auto further = further_arguments.find(command.name);
  std::string parameters;
  std::string descriptions;
  for (const std::string& argument :
       table::words_in(command.arguments + ' ' + (further == further_arguments.end() ? "" : further->second))) {
    const auto option = std::ranges::find(keywords, boost::erase_last_copy(argument, "?"), &table::Option::name);
    parameters += parameter(*option, !argument.ends_with('?'));
    descriptions += described(*option);
    keywords.erase(option);
  }
  parameters += "    *,\n";
  for (const table::Option& option : keywords) {
    parameters += parameter(option, false);
    descriptions += described(option);
  }
  const bool follows_frames = command.name == "link";
  const std::string overloads = follows_frames ? overloads_of_link(parameters) : "";
  return overloads + fmt::format(R"(

def {0}(
{1}) -> {6}:
    """{3}.

    {4}

    Args:
{5}    """
    return answers.{2}._asked("{0}", locals())
)",
                                 command.name, parameters, answer_class(command.name), command.summary,
                                 boost::replace_all_copy(command.limits, "\n", "\n    "), descriptions,
                                 follows_frames ? "Any" : "answers." + answer_class(command.name));
}

}  // namespace

std::string python_commands() {
  std::string names;
  std::string definitions;
  for (const table::Command& command : table::all_commands()) {
    names += fmt::format("    \"{}\",\n", command.name);
    definitions += definition_of(command);
  }
  return fmt::format(
      R"("""Each command of the command line, with its options as keywords. docs/python.md says what else each keyword takes.

All raise `BadInput`, a ValueError, for bad input, and `Undecided` past a limit or the `time_limit`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal, SupportsIndex, overload

from . import answers
from ._inputs import *
from ._numbers import Number
from .answers import Certified

__all__ = [
{}]
{})",
      names, definitions);
}

}  // namespace lovasz::generate

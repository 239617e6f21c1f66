// Runs each command that the README and the docs show in a `console` block, and compares the output shown.
// A line `...` there stands for any number of lines. Each page gets a folder of its own, with a copy of data/ and
// proofs/.
#include <gtest/gtest.h>

#include <fstream>
#include <span>
#include <sstream>

#include "reference/run.hpp"

namespace lovasz::reference {
namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

struct Example {
  std::string command;
  Lines shown;
};

Lines lines_of(std::istream&& in) {
  Lines lines;
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  return lines;
}

std::vector<Example> examples_in(const fs::path& page) {
  std::vector<Example> examples;
  bool inside = false;
  for (const std::string& line : lines_of(std::ifstream(page))) {
    if (line.starts_with("```")) {
      inside = line == "```console";
    } else if (inside && line.starts_with("$ ")) {
      examples.push_back({line.substr(2), {}});
    } else if (inside && examples.back().command.ends_with('\\')) {
      examples.back().command += '\n' + line;
    } else if (inside) {
      examples.back().shown.push_back(line);
    }
  }
  return examples;
}

bool shows(std::span<const std::string> shown, std::span<const std::string> real) {
  if (shown.empty()) return real.empty();
  if (shown[0] == "...") return shows(shown.subspan(1), real) || (!real.empty() && shows(shown, real.subspan(1)));
  return !real.empty() && shown[0] == real[0] && shows(shown.subspan(1), real.subspan(1));
}

std::vector<fs::path> all_pages() {
  std::vector<fs::path> pages{LOVASZ_SOURCE_DIR "/README.md"};
  for (const auto& entry : fs::directory_iterator(LOVASZ_SOURCE_DIR "/docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry);
  }
  return pages;
}

void furnish(const Folder& folder) {
  folder.run(R"sh(cp -r "$SOURCE"/{data,proofs} . && mkdir scripts && ln -s "$(command -v lovasz)" scripts/run &&
                  ln -s "$SOURCE/scripts/constants" scripts)sh");
}

TEST(Docs, ShowWhatTheCommandsPrint) {
  int count = 0;
  for (const fs::path& page : all_pages()) {
    const Folder folder;
    furnish(folder);
    for (const auto& [command, shown] : examples_in(page)) {
      const std::string real = folder.run("export PARALLEL_HOME=$PWD; exec 2>&1\n" + command).out;
      EXPECT_TRUE(shows(shown, lines_of(std::istringstream(real)))) << page << ": " << command << '\n' << real;
      ++count;
    }
  }
  EXPECT_GT(count, 20);
}

/// Commands shown with no output: indented ones, those in the README's table and the index of proofs, and those of
/// each command's --help. A word in capitals is a placeholder.
TEST(Docs, ShowOnlyCommandsThatRun) {
  const Folder folder;
  furnish(folder);
  const Outcome found = folder.run(R"sh(cd "$SOURCE"; {
    sed -nE 's/^    (lovasz .*)/\1/p; s/.*\| `(lovasz .*)` \|$/\1/p' README.md docs/*.md
    grep '^| \[' proofs/README.md | cut -d'|' -f5 | grep -o '`[^`]*`' | sed 's/^`/lovasz /; s/`$//'
    for command in $(lovasz --help | sed -nE 's/^  ([a-z]+) .*/\1/p'); do
      lovasz "$command" --help | sed -nE 's/^(Examples?:)? +(lovasz .*)/\2/p'
    done | grep -vE '\.(json|csv|txt)'
  } | grep -vE ' [A-Z]+( |$)|--only$' | sort -u)sh");
  const Lines commands = lines_of(std::istringstream(found.out));
  EXPECT_GT(commands.size(), 50);
  for (const std::string& command : commands) {
    const Outcome outcome = folder.run(command);
    EXPECT_LE(outcome.status, 1) << command << '\n' << outcome.err;
  }
}

TEST(Docs, HaveTheTablesThatTheirScriptsMake) {
  const Folder folder;
  furnish(folder);
  for (const auto& [script, table] :
       {std::pair("atlas", R"(sed '/^## Sources/,$d' "$SOURCE/docs/atlas.md" | grep '^|')"),
        std::pair("dimensions", R"(sed -n '/^## Known dimensions/,$p' "$SOURCE/docs/design.md" | grep '^|')")}) {
    const Outcome made = folder.run(std::string(R"("$SOURCE"/scripts/)") + script);
    EXPECT_EQ(made.status, 0) << made.err;
    EXPECT_EQ(made.out, folder.run(table).out);
  }
}

TEST(Docs, TheComparisonCanFail) {
  EXPECT_TRUE(shows(Lines{"a", "...", "d"}, Lines{"a", "b", "c", "d"}));
  EXPECT_FALSE(shows(Lines{"a", "...", "c"}, Lines{"a", "b", "c", "d"}));
  EXPECT_FALSE(shows(Lines{}, Lines{"a"}));
}

}  // namespace
}  // namespace lovasz::reference

// What `plot` and `export` share: each has kinds with options of their own, and writes one document.
#pragma once

#include <string>
#include <vector>

#include "command.hpp"
#include "lovasz/write/document.hpp"

namespace lovasz::cli {

struct DocumentKind {
  std::string name;
  Options options;
  /// The first is the default.
  std::vector<std::string> formats;
  Document (*make)(const Arguments&, const std::string& format) = nullptr;
};
using DocumentKinds = std::vector<DocumentKind>;

/// Those of the options that have one of these names.
Options only(Options options, const std::vector<std::string>& names);

/// What a picture or a page calls the function written as `text`: a file goes without its folder.
std::string function_title(const std::string& text, const Arguments& arguments);

/// --output, and the options of every kind, each once.
Options document_options(const DocumentKinds& kinds);

/// Makes the KIND that was asked for, and writes it to --output or to standard output. With --json and no file, the
/// document is the `text` of the one object. BadInput for an option or a --format of another kind.
Status write_document(const Arguments& arguments, const DocumentKinds& kinds);

}  // namespace lovasz::cli

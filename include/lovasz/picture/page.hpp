// The answer of `certify` as one web page that needs no other file, no script and no network.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "lovasz/answer/answer.hpp"

namespace lovasz {

/// The verdicts, the pictures and tables that k allows, and the certificate to download. `answer` is `certify(f, p)`,
/// and `name` is what to call f.
void write_page(std::ostream& out, const SetFunction& f, const std::string& name, const std::optional<Distribution>& p,
                const Answer& answer);

}  // namespace lovasz

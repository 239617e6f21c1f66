// Standard output holds the answer and nothing else. Notes go to standard error.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "command.hpp"
#include "lovasz/answer/answer.hpp"

namespace lovasz::cli {

/// --certificate.
Options certificate_options();

/// Writes to standard output. BadInput if that fails, as on a full disk.
void print(std::string_view text);
/// On one line. Bytes that are not UTF-8 are replaced.
std::string json_text(const Json& value);
void print_json(const Json& fields);
void note(std::string_view text);

/// Saves the certificate if --certificate asks for it.
void save_certificate(const Arguments& arguments, const Json& certificate);

/// Saves the certificate, prints the fields as JSON or in words, and gives the answer's status.
Status conclude(const Arguments& arguments, const Answer& answer,
                const std::function<std::string(const Json&)>& in_words);

}  // namespace lovasz::cli

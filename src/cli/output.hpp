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

/// Ends the work after a write to standard output has failed.
[[noreturn]] void refuse_output();

/// Writes to standard output. BadInput if that fails, as on a full disk.
void print(std::string_view text);
void print_json(const Json& fields);
void note(std::string_view text);

/// Saves the certificate if --certificate asks for it.
void save_certificate(const Arguments& arguments, const Json& certificate);

/// Saves the answer's certificate likewise, and passes on its note.
void keep_evidence(const Arguments& arguments, const Answer& answer);

/// Keeps the evidence, prints the fields as JSON or in words, and gives the answer's status.
Status conclude(const Arguments& arguments, const Answer& answer,
                const std::function<std::string(const Json&)>& in_words);

}  // namespace lovasz::cli

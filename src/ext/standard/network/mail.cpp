#include "ext/standard/network/mail.h"

#include <sysexits.h>
#include <unistd.h>

#include <algorithm>

#include "ext/date/moment.h"
#include "ext/standard/bytes.h"
#include "ext/standard/network/mail.stub.h"
#include "ext/standard/streams/shell.h"
#include "ext/standard/streams/wrapper.h"
#include "ext/standard/system/syslog.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/ini.h"

// Last, since its macros have the names of PHP's constants.
#include <syslog.h>

namespace tusk::ext {
namespace {

constexpr std::string_view kTrailingSpace = " \t\r\n\v\f";

bool is_folding(std::string_view text) { return text.starts_with("\r\n ") || text.starts_with("\r\n\t"); }

/// What would end the header early, if anything.
std::string_view fault_in_value(std::string_view value) {
    for (size_t at = 0; at < value.size(); ++at) {
        const std::string_view rest = value.substr(at);
        if (is_folding(rest) || rest.starts_with("\n ") || rest.starts_with("\n\t")) {
            ++at;
        } else if (rest.starts_with("\r\n")) {
            return "CRLF characters that are used as a line separator and are not allowed in the header";
        } else if (rest[0] == '\r') {
            return "CR character that is not allowed in the header";
        } else if (rest[0] == '\n') {
            return "LF character that is not allowed in the header";
        } else if (rest[0] == '\0') {
            return "NULL character that is not allowed in the header";
        }
    }
    return {};
}

void add_line(std::string& headers, const String& name, const String& value) {
    if (!std::ranges::all_of(name.view(), [](char c) { return c > ' ' && c <= '~' && c != ':'; }))
        throw_value_error("Header name \"{}\" contains invalid characters", name.c_str());
    if (const std::string_view fault = fault_in_value(value); !fault.empty())
        throw_value_error("Header \"{}\" contains {}", name, fault);
    headers += fmt::format("{}{}: {}", headers.empty() ? "" : Mail::line_ending(), name, value);
}

void add_header(std::string& headers, const String& name, const Value& value) {
    constexpr std::string_view kSingle[] = {"orig-date", "from",       "sender",     "reply-to",   "cc",
                                            "bcc",       "message-id", "references", "in-reply-to"};
    const std::string key = ascii::lowercase(name);
    if (key == "to") throw_value_error("The additional headers cannot contain the \"To\" header");
    if (key == "subject") throw_value_error("The additional headers cannot contain the \"Subject\" header");
    if (value.is_string()) return add_line(headers, name, value.as_string());
    if (!value.is_array())
        throw_type_error("Header \"{}\" must be of type array|string, {} given", name, value_name(value));
    if (std::ranges::count(kSingle, key)) throw_type_error("Header \"{}\" must be of type string, array given", key);
    for (auto [index, line] : value.as_array()) {
        if (index.is_string())
            throw_type_error("Header \"{}\" must only contain numeric keys, \"{}\" found", name, index.as_string());
        if (!line.deref().is_string())
            throw_type_error("Header \"{}\" must only contain values of type string, {} found", name,
                             value_name(line.deref()));
        add_line(headers, name, line.deref().as_string());
    }
}

/// Control characters become spaces, except where they fold the line.
std::string as_one_header(std::string_view text) {
    std::string line(text.substr(0, text.find_last_not_of(kTrailingSpace) + 1));
    for (size_t at = 0; at < line.size(); ++at) {
        if (is_folding(text.substr(at))) {
            at += 2;
        } else if (static_cast<uint8_t>(line[at]) < ' ' || line[at] == 0x7f) {
            line[at] = ' ';
        }
    }
    return line;
}

/// An empty line would start the body.
bool has_empty_line(std::string_view headers) {
    if (headers.empty()) return false;
    return headers[0] <= ' ' || headers[0] > '~' || headers[0] == ':' || headers.ends_with('\r') ||
           headers.ends_with('\n') || headers.find("\n\n") != kNotFound || headers.find("\n\r") != kNotFound ||
           headers.find("\r\r") != kNotFound;
}

void log_mail(std::string_view to, std::string_view headers, std::string_view subject) {
    const Str path = String::make(ini().get_string("mail.log"));
    if (path->is_empty()) return;
    const Location where = current_location();
    std::string line = fmt::format("mail() on [{}:{}]: To: {} -- Headers: {} -- Subject: {}",
                                   where.file ? where.file->view() : "", where.line, to, headers, subject);
    std::ranges::replace_if(line, [](char c) { return c == '\r' || c == '\n'; }, ' ');
    if (*path == "syslog") return write_to_syslog(LOG_NOTICE, line);
    const Str now = date::format("d-M-Y H:i:s e", date::Moment::now(date::default_zone()));
    if (const Ref<Stream> file = open_stream(*path, "a")) file->write(fmt::format("[{}] {}\n", *now, line));
}

std::string without_carriage_returns(std::string_view text) {
    std::string plain;
    for (size_t at = 0; at < text.size(); ++at) {
        if (!text.substr(at).starts_with("\r\n")) plain += text[at];
    }
    return plain;
}

}  // namespace

std::string_view Mail::line_ending() {
    const std::string_view mode = ini().get_string("mail.cr_lf_mode");
    return mode == "lf" || mode == "os" || mode == "mixed" || ini().get_bool("mail.mixed_lf_and_crlf") ? "\n" : "\r\n";
}

std::string Mail::headers_from(const Value& argument) {
    if (argument.is_string()) {
        const std::string_view text = require_path(argument.as_string(), 4);
        return std::string(text.substr(0, text.find_last_not_of(kTrailingSpace) + 1));
    }
    std::string headers;
    for (auto [name, value] : argument.as_array()) {
        if (name.is_int()) throw_type_error("Header name cannot be numeric, {} given", name.as_int());
        add_header(headers, name.as_string(), value.deref());
    }
    return headers;
}

bool Mail::send() const {
    const std::string recipients = as_one_header(to);
    const std::string title = as_one_header(subject);
    log_mail(recipients, headers, title);
    if (has_empty_line(headers)) {
        function_warning("Multiple or malformed newlines found in additional_header");
        return false;
    }
    const std::string_view end = line_ending();
    std::string text = fmt::format("To: {1}{0}Subject: {2}{0}", end, recipients, title);
    if (const String* script = current_location().file; script && ini().get_bool("mail.add_x_header"))
        text += fmt::format("X-PHP-Originating-Script: {}:{}{}", getuid(),
                            script->view().substr(script->view().rfind('/') + 1), end);
    if (!headers.empty()) text.append(headers).append(end);
    text.append(end)
        .append(ini().get_string("mail.cr_lf_mode") == "lf" ? without_carriage_returns(body) : body)
        .append(end);

    const std::string program(ini().get_string("sendmail_path"));
    const Str extra =
        escape_shell_command(*String::make(ini().get("mail.force_extra_parameters").value_or(parameters)));
    const int status =
        feed_command(*String::make(extra->is_empty() ? program : fmt::format("{} {}", program, *extra)), text);
    if (status < 0) function_warning("Could not execute mail delivery program '{}'", program);
    return status == EX_OK || status == EX_TEMPFAIL;
}

static bool php_mail(String& to, String& subject, String& message, const Value& headers, String& parameters) {
    return Mail{require_path(to, 1), require_path(subject, 2), require_path(message, 3), Mail::headers_from(headers),
                require_path(parameters, 5)}
        .send();
}

}  // namespace tusk::ext

// Commands and their results.
#include "ext/mysqli/client/link.h"

#include "runtime/errors.h"
#include "runtime/symbols.h"

namespace tusk::ext::mysql {

void throw_out_of_sync() {
    throw Error{CR_COMMANDS_OUT_OF_SYNC, "Commands out of sync; you can't run this command now"};
}

void throw_gone_away() { throw Error{CR_SERVER_GONE_ERROR, "MySQL server has gone away"}; }

Str client_info() { return String::concat("mysqlnd ", find_constant("PHP_VERSION")->value.as_string()); }

void Link::begin_command(MYSQL_STMT* statement) {
    if (!is_open()) throw_gone_away();
    if (is_calling_back_ || is_busy()) throw_out_of_sync();
    ++turn_;
    statement_ = statement;
    close_retired();
}

void Link::fail() { fail({mysql_errno(&mysql_), mysql_error(&mysql_), mysql_sqlstate(&mysql_)}); }

void Link::fail(MYSQL_STMT* statement) {
    fail({mysql_stmt_errno(statement), mysql_stmt_error(statement), mysql_stmt_sqlstate(statement)});
}

void Link::fail(Error error) {
    const std::optional<Error> refusal = std::exchange(refusal_, std::nullopt);
    mysql_.status = MYSQL_STATUS_READY;
    check_pending();
    if (refusal) throw Error(*refusal);
    const bool is_of_client = error.code >= CR_MIN_ERROR && error.code <= CR_MAX_ERROR;
    if (error.code == CR_SERVER_GONE_ERROR || (is_of_client && !is_open())) throw_gone_away();
    throw std::move(error);
}

void Link::query(std::string_view sql, Batch batch) {
    send(sql, batch);
    receive();
}

void Link::send(std::string_view sql, Batch batch) {
    if (batch != batch_) {
        run(mysql_set_server_option,
            batch == Batch::Yes ? MYSQL_OPTION_MULTI_STATEMENTS_ON : MYSQL_OPTION_MULTI_STATEMENTS_OFF);
        batch_ = batch;
    }
    // The library measures an empty query with strlen.
    run(mysql_send_query, sql.empty() ? "" : sql.data(), sql.size());
    awaits_reply_ = true;
}

void Link::receive() {
    awaits_reply_ = false;
    if (mysql_read_query_result(&mysql_)) fail();
    on_result();
}

void Link::on_result() {
    if (mysql_.field_count == 0) return;
    mysql_.insert_id = 0;
    mysql_.affected_rows = MYSQL_COUNT_ERROR;
}

void Link::execute(std::string_view sql) {
    query(sql);
    skip_results();
}

MYSQL_RES* Link::claim_rows() {
    if (!has_unclaimed_rows()) throw_out_of_sync();
    rows_ = mysql_use_result(&mysql_);
    if (!rows_) fail();
    return rows_;
}

void Link::skip_rows() {
    if (has_unclaimed_rows()) rows_ = mysql_use_result(&mysql_);
    if (rows_) {
        // Unlike mysql_free_result, fetching stops at a lost connection and notes whether more results follow.
        while (is_open() && mysql_fetch_row(rows_)) {
        }
        rows_->handle = nullptr;
        mysql_free_result(std::exchange(rows_, nullptr));
    }
    while (statement_ && is_open() && mysql_.status != MYSQL_STATUS_READY && mysql_stmt_fetch(statement_) == 0) {
    }
}

bool Link::next_result() {
    if (is_calling_back_ || !has_more_results() || mysql_.status != MYSQL_STATUS_READY) return false;
    mysql_.info = nullptr;
    if (statement_ && mysql_stmt_next_result(statement_)) fail(statement_);
    if (!statement_ && mysql_next_result(&mysql_)) fail();
    on_result();
    return true;
}

void Link::skip_results() {
    if (is_calling_back_) return;
    do {
        skip_rows();
    } while (next_result());
}

void Link::abandon() {
    if (is_open()) mariadb_cancel(&mysql_);
}

void Link::retire(MYSQL_STMT* statement) {
    if (statement->mysql) {
        retired_.push_back(statement);
    } else {
        mysql_stmt_close(statement);
    }
}

void Link::close_retired() {
    for (MYSQL_STMT* statement : retired_) mysql_stmt_close(statement);
    retired_.clear();
}

bool Link::is_alive() {
    if (!is_open()) return false;
    if (is_calling_back_ || is_busy()) return true;
    begin_command();
    return mysql_ping(&mysql_) == 0;
}

Str Link::escape(std::string_view text) {
    if (text.empty()) return String::empty();
    Str escaped = String::allocate(checked_size(text.size(), 2));
    String::resize(escaped, mysql_real_escape_string(&mysql_, escaped->data(), text.data(), text.size()));
    return escaped;
}

size_t Link::character_size(std::string_view text) const {
    const MARIADB_CHARSET_INFO& charset = *mysql_.charset;
    return charset.mb_valid ? std::max(1U, charset.mb_valid(text.data(), text.data() + text.size())) : 1;
}

Str Link::statistics() {
    begin_command();
    const char* text = mysql_stat(&mysql_);
    if (!text || mysql_errno(&mysql_)) fail();
    return String::make(text);
}

}  // namespace tusk::ext::mysql

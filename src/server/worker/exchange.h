#pragma once

#include <deque>

#include "ext/standard/web/client.h"
#include "server/protocol/pairs.h"
#include "server/protocol/response_writer.h"
#include "server/worker/worker.h"

namespace tusk::server {

/// A worker's current job, and the way back to its client.
class Exchange final : public ext::web::Client {
public:
    explicit Exchange(const WorkerLink& link) : link_(link) {}

    /// Waits for a job. False if there will be no more.
    bool receive();
    /// Lets go of the job, once nothing points into it.
    void release();

    const JobHeader& job() const { return job_; }
    std::string_view header_pairs() const { return header_pairs_; }
    void set_variable(std::string_view name, std::string value);

    bool write(std::string_view bytes) override;
    bool flush() override;
    /// A line for the log of the web server in front, or else for ours.
    void log(std::string_view message);

    /// Completes the response. What is written after that is dropped.
    void end();
    /// Ends by leaving the request to the supervisor, if no response has begun.
    void decline();
    bool has_ended() const { return has_ended_; }

private:
    static constexpr size_t kLargestPiece = 64 << 10;

    bool map_body(const Descriptor& file);
    void encode_output(bool is_all);
    void report(Report::Kind kind);
    bool is_abandoned() const { return link_.slot.abandoned == link_.slot.job; }

    const WorkerLink link_;
    const std::unique_ptr<char[]> message_ = std::make_unique_for_overwrite<char[]>(kLargestJob);
    JobHeader job_{};
    std::string_view header_pairs_;
    /// The body, if it came as a file.
    std::string_view mapping_;
    /// Those of `set_variable`.
    std::deque<std::string> own_values_;

    std::optional<ResponseWriter> writer_;
    /// The script's bytes that have been held back.
    std::string output_;
    /// The next report, which starts with room for its header.
    std::string wire_;
    /// 0 until the head has been written.
    uint16_t status_ = 0;
    bool has_ended_ = false;
};

}  // namespace tusk::server

// The life of the server, and what each message asks of it. One thread does this, and never waits for work.
#include "driver/commands.h"
#include "driver/disk_cache.h"
#include "driver/lsp/checker.h"
#include "driver/lsp/requests.h"
#include "driver/lsp/session_cache.h"

#include <poll.h>

#include <csignal>

namespace gradus::driver::lsp {
namespace {

/// How long a request may still take after `shutdown`, and the last output after `exit`.
constexpr std::chrono::milliseconds grace(2000);

class Server {
public:
    explicit Server(const Options& options)
        : cache_(options.uses_cache ? open_user_cache() : nullptr), workspace_{{options}, {}, cache_} {}

    ExitStatus run() {
        for (bool has_input = true; has_input && !has_exited_ && client_.flush();) {
            // Edits that have come already would make any new work stale.
            if (!await({STDIN_FILENO}, 0)) {
                turn({STDIN_FILENO}, checker_.follow_disk());
                continue;
            }
            has_input = input_.fill_from(STDIN_FILENO);
            while (!has_exited_ && take_message()) {
            }
        }
        for (pollfd room{STDOUT_FILENO, POLLOUT};
             client_.flush() && client_.has_output() && poll(&room, 1, grace.count()) > 0;) {
        }
        // The protocol asks for these two.
        return phase_ == Phase::ShutDown ? ExitStatus::Accepted : ExitStatus::Rejected;
    }

private:
    enum class Phase { Starting, Running, ShutDown };

    static bool await(const std::vector<int>& inputs, int milliseconds, bool awaits_room = false) {
        std::vector<pollfd> events = {{awaits_room ? STDOUT_FILENO : -1, POLLOUT}};
        for (const int input : inputs)
            events.push_back({input, POLLIN});
        return poll(events.data(), events.size(), milliseconds) > 0;
    }

    /// Starts what is due, waits for something to happen, and passes on what workers have found.
    void turn(std::vector<int> descriptors, int milliseconds) {
        checker_.start_workers();
        requests_.start_workers();
        checker_.add_descriptors(descriptors);
        requests_.add_descriptors(descriptors);
        await(descriptors, milliseconds, client_.has_output());
        checker_.collect();
        client_.flush();
        requests_.collect();
    }

    /// False if no whole one has come.
    bool take_message() {
        std::optional<Json> message;
        const auto fail = [&](ErrorCode code, const std::string& why) {
            const Json id = message ? lookup(*message, "/id") : Json();
            if (id.is_null() && code == ErrorCode::InvalidParams)
                client_.show(MessageType::Warning, message->at("method").get<std::string>() + ": " + why);
            else
                client_.refuse(id.is_number() || id.is_string() ? id : Json(), code, why);
        };
        try {
            message = input_.next();
            if (!message)
                return false;
            dispatch(*message);
        } catch (const ProtocolError& error) {
            fail(error.code, error.what());
        } catch (const Json::exception& error) {
            fail(ErrorCode::InvalidParams, error.what());
        }
        return true;
    }

    void dispatch(const Json& message) {
        const Json& method = lookup(message, "/method");
        const Json& id = lookup(message, "/id");
        if (method.is_null() && (message.contains("result") || message.contains("error")))
            return;
        if (!method.is_string() || (message.contains("id") && !id.is_number() && !id.is_string()))
            throw ProtocolError(ErrorCode::InvalidRequest,
                                "a message needs a 'method', and a request an 'id'");
        if (!id.is_null())
            answer(method, id, lookup(message, "/params"));
        else if (method == "exit")
            has_exited_ = true;
        else if (phase_ == Phase::Running)
            heed(method, lookup(message, "/params"));
    }

    void answer(const std::string& method, const Json& id, const Json& parameters) {
        if (method == "initialize" && phase_ == Phase::Starting)
            return initialize(id, parameters);
        if (phase_ == Phase::Starting)
            throw ProtocolError(ErrorCode::ServerNotInitialized, "'initialize' must come first");
        if (phase_ == Phase::ShutDown || method == "initialize")
            throw ProtocolError(ErrorCode::InvalidRequest, "'" + method + "' comes too late");

        if (method == "shutdown") {
            shut_down(id);
        } else if (method == "textDocument/hover") {
            delegate(id, parameters.at("textDocument"),
                     [position = parameters.at("position").get<Position>()](auto&... where) {
                         return hover(where..., position);
                     });
        } else if (method == "textDocument/codeAction") {
            delegate(id, parameters.at("textDocument"),
                     [range = parameters.at("range").get<Range>(), context = lookup(parameters, "/context")](
                         auto&... where) { return code_actions(where..., range, context); });
        } else if (method == "codeAction/resolve") {
            resolve(id, parameters);
        } else if (method == "workspace/executeCommand") {
            execute(id, parameters);
        } else if (method == "textDocument/inlayHint") {
            give_inlay_hints(id, parameters.at("textDocument").at("uri"), parameters.at("range"));
        } else {
            throw ProtocolError(ErrorCode::MethodNotFound, "no method '" + method + "'");
        }
    }

    void heed(const std::string& method, const Json& parameters) {
        if (method == "textDocument/didOpen") {
            const Document opened = Document::opened(parameters.at("textDocument"));
            note_change(workspace_.documents[opened.uri] = opened);
        } else if (method == "textDocument/didChange") {
            Document& document = open_document(parameters.at("textDocument"));
            document.change(parameters.at("contentChanges"), workspace_.settings.encoding);
            document.version = lookup(parameters, "/textDocument/version");
            note_change(document);
        } else if (method == "textDocument/didSave") {
            // The flags may come from a response file, which is not followed.
            Document& document = open_document(parameters.at("textDocument"));
            document.flags = {};
            checker_.renew(document);
        } else if (method == "textDocument/didClose") {
            close_document(parameters.at("textDocument").at("uri"));
        } else if (method == "workspace/didChangeConfiguration") {
            configure(lookup(parameters, "/settings/gradus"));
        } else if (method == "$/cancelRequest") {
            requests_.drop([id = parameters.at("id")](const Request& each) { return each.id == id; },
                           ErrorCode::RequestCancelled, "cancelled");
        }
    }

    void initialize(const Json& id, const Json& parameters) {
        phase_ = Phase::Running;
        client_.respond(id,
                        {{"capabilities", workspace_.settings.negotiate(lookup(parameters, "/capabilities"))},
                         {"serverInfo", {{"name", "gradus"}, {"version", GRADUS_VERSION}}}});
        configure(lookup(parameters, "/initializationOptions"));
    }

    void configure(const Json& choices) {
        Options& options = workspace_.settings.options;
        const std::pair before(options.strict, options.marks);
        try {
            workspace_.settings.configure(choices);
        } catch (const ProtocolError& error) {
            client_.show(MessageType::Warning, error.what());
        }
        if (before == std::pair(options.strict, options.marks))
            return;
        checker_.renew_all();
        if (workspace_.settings.refreshes_hints && !workspace_.documents.empty())
            client_.request("workspace/inlayHint/refresh", nullptr);
    }

    void shut_down(const Json& id) {
        const auto end = std::chrono::steady_clock::now() + grace;
        while (!requests_.empty() && std::chrono::steady_clock::now() < end)
            turn({}, grace.count() / 10);
        requests_.drop([](const Request&) { return true; }, ErrorCode::RequestFailed,
                       "the server is shutting down");
        checker_.stop();
        phase_ = Phase::ShutDown;
        client_.respond(id, nullptr);
    }

    Document& open_document(const Json& identifier) {
        const auto found = workspace_.documents.find(identifier.at("uri"));
        if (found == workspace_.documents.end())
            throw ProtocolError(ErrorCode::InvalidParams, "the document is not open");
        return found->second;
    }

    /// It need not be open: Neovim closes a buffer that has been renamed under its old name too.
    void close_document(const std::string& uri) {
        drop_requests(uri);
        const auto closed = workspace_.documents.extract(uri);
        if (closed.empty())
            return;
        checker_.forget(uri);
        checker_.renew_dependants(closed.mapped().identity);
    }

    void drop_requests(const std::string& uri) {
        requests_.drop([&](const Request& each) { return each.uri == uri; }, ErrorCode::ContentModified,
                       "the text has changed");
    }

    void note_change(const Document& document) {
        drop_requests(document.uri);
        checker_.renew_dependants(document.identity);
        checker_.renew(document);
    }

    using Job = std::function<Json(const Workspace&, const Document&)>;

    void delegate(const Json& id, const Json& identifier, Job job,
                  std::function<Json(Json)> finish = std::identity()) {
        const Document& document = open_document(identifier);
        if (document.is_cpp())
            return client_.respond(id, nullptr);
        requests_.add({id, document.uri,
                       [this, &document, job = std::move(job)] { return job(workspace_, document); },
                       std::move(finish)});
    }

    /// `use` takes the edit, or null, and makes the result.
    void infer(const Json& id, const Json& subject, const std::function<Json(const Json&)>& use) {
        const std::string function = subject.at("function");
        delegate(
            id, subject, [function](auto&... where) { return inferred_edit(where..., function); },
            [this, function, use](const Json& edit) {
                if (edit.is_null())
                    client_.show(MessageType::Info,
                                 "no annotation was found that removes a check from '" + function + "'");
                return use(edit);
            });
    }

    void resolve(const Json& id, const Json& action) {
        if (lookup(action, "/data").is_null())
            return client_.respond(id, action);
        infer(id, action.at("data"), [action](const Json& edit) {
            Json resolved = action;
            resolved["edit"] = edit.is_null() ? Json{{"changes", Json::object()}} : edit;
            return resolved;
        });
    }

    void execute(const Json& id, const Json& command) {
        if (command.at("command") != infer_command_name)
            throw ProtocolError(ErrorCode::InvalidParams, "no such command");
        infer(id, command.at("arguments").at(0), [this](const Json& edit) {
            if (!edit.is_null())
                client_.request("workspace/applyEdit", {{"label", "Infer annotations"}, {"edit", edit}});
            return Json();
        });
    }

    void give_inlay_hints(const Json& id, const std::string& uri, Range range) {
        requests_.add(
            {.id = id, .uri = uri, .finish = [this, uri, range](const Json&) -> std::optional<Json> {
                 Json hints = Json::array();
                 if (!workspace_.settings.shows(Marks::Inlay))
                     return hints;
                 const Findings* findings = checker_.findings_of(uri);
                 if (findings == nullptr)
                     return std::nullopt;
                 for (const Json& hint : findings->inlay_hints)
                     if (const Position at = hint.at("position"); range.start <= at && at <= range.end)
                         hints.push_back(hint);
                 return hints;
             }});
        requests_.collect();
    }

    SessionCache cache_;
    Workspace workspace_;
    Client client_;
    FrameReader input_;
    Checker checker_{workspace_, client_};
    Requests requests_{client_};
    Phase phase_ = Phase::Starting;
    bool has_exited_ = false;
};

} // namespace
} // namespace gradus::driver::lsp

namespace gradus::driver {

ExitStatus lsp_command(const Options& options) {
    std::signal(SIGPIPE, SIG_IGN);
    return lsp::Server(options).run();
}

} // namespace gradus::driver

#include "core/sim/history/checker.h"

#include <algorithm>
#include <utility>

namespace lockscope::sim {
namespace {

constexpr std::int64_t violationsKept = 100;
constexpr size_t writesKept = 8;
constexpr size_t longestTrail = 24;
constexpr size_t serverFaultsKept = 4;

template <class Item>
void keepLast(std::vector<Item>& items, const Item& item, size_t limit) {
    if (items.size() == limit) {
        items.erase(items.begin());
    }
    items.push_back(item);
}

} // namespace

void Checker::consume(const Event& event) {
    if (event.type == Event::Type::Conflict || (event.type == Event::Type::Ended && event.client == nobody)) {
        return;
    }
    remember(event);
    switch (event.type) {
    case Event::Type::Began:
        stateOf(event.client).operation = event.operation;
        break;
    case Event::Type::Ended:
        stateOf(event.client).operation = 0;
        break;
    case Event::Type::Waiting:
        stateOf(event.client).waitingFor = event.resource;
        break;
    case Event::Type::GaveUp:
        stateOf(event.client).waitingFor = nobody;
        break;
    case Event::Type::Granted:
        checkGrant(event);
        break;
    case Event::Type::Leaving:
        leave(event.client, event.resource);
        break;
    case Event::Type::Unsure:
        m_inDoubt.try_emplace({event.client, event.operation}, stateOf(event.client).lastApplied == event.operation);
        break;
    case Event::Type::Wrote:
        checkWrite(event);
        break;
    case Event::Type::Sold:
        if (++resourceState(event.resource).sold > m_initialStock) {
            report(Violation::Kind::Oversold, event, nobody);
        }
        break;
    case Event::Type::Unlocked:
        report(Violation::Kind::ForeignRelease, event, static_cast<int>(event.value));
        break;
    case Event::Type::LeftHeld:
        checkLeftHeld(event);
        break;
    case Event::Type::Struck:
    case Event::Type::Caught:
        noteFault(event);
        break;
    default:
        break;
    }
}

void Checker::remember(const Event& event) {
    const bool fault = event.type == Event::Type::Struck;
    if (fault && (event.client == nobody || event.fault >= FaultKind::Failover)) {
        keepLast(m_serverFaults, event, serverFaultsKept);
    } else if (event.client != nobody && event.type != Event::Type::NoAnswer && event.type != Event::Type::LeftHeld) {
        std::vector<Event>& trail = stateOf(event.client).trail;
        if (event.type == Event::Type::Began) {
            trail.clear();
        }
        keepLast(trail, event, longestTrail);
    }
}

void Checker::checkGrant(const Event& event) {
    ResourceState& resource = resourceState(event.resource);
    const auto other = std::ranges::find_if(resource.insiders, [&event](int client) { return client != event.client; });
    if (other != resource.insiders.end()) {
        report(Violation::Kind::Overlap, event, *other);
    }
    ClientState& client = stateOf(event.client);
    client.waitingFor = nobody;
    client.inside.push_back({event.resource, resource.insiders.insert(resource.insiders.end(), event.client)});
}

void Checker::checkWrite(const Event& event) {
    ResourceState& resource = resourceState(event.resource);
    const auto later = [&event](const Write& known) { return known.event.version > event.version; };
    if (std::ranges::any_of(resource.writes, later)) {
        amendEarlierLoss(event);
    }
    if (event.version != event.basis + 1) {
        const Write* overwritten = overwrittenBy(event);
        report(Violation::Kind::LostUpdate, event, overwritten != nullptr ? overwritten->event.client : nobody);
    }
    bool repeated = std::exchange(stateOf(event.client).lastApplied, event.operation) == event.operation;
    if (const auto doubt = m_inDoubt.find({event.client, event.operation}); doubt != m_inDoubt.end()) {
        repeated = std::exchange(doubt->second, true);
    }
    if (repeated) {
        report(Violation::Kind::Duplicate, event, nobody);
    }
    Write write{event};
    if (resource.insiders.size() > 1 && count(Violation::Kind::LostUpdate) < violationsKept) {
        write.trail = stateOf(event.client).trail;
    }
    keepLast(resource.writes, write, writesKept);
}

/// By version, not by order: on real Redis the replies on two connections can pass each other.
const Checker::Write* Checker::overwrittenBy(const Event& write) {
    const std::vector<Write>& writes = resourceState(write.resource).writes;
    const auto found = std::find_if(writes.rbegin(), writes.rend(),
                                    [&write](const Write& known) { return known.event.version == write.version - 1; });
    return found == writes.rend() ? nullptr : &*found;
}

/// Adds a write to the story of the one that overwrote it, if that was heard of first.
void Checker::amendEarlierLoss(const Event& write) {
    const auto loss = std::ranges::find_if(m_violations, [&write](const Violation& known) {
        return known.kind == Violation::Kind::LostUpdate && known.other == nobody && known.resource == write.resource &&
               known.evidence.back().version == write.version + 1;
    });
    if (loss == m_violations.end()) {
        return;
    }
    loss->other = write.client;
    for (Event step : stateOf(write.client).trail) {
        if (std::ranges::find(loss->evidence, step) == loss->evidence.end()) {
            step.at = std::min(step.at, loss->at);
            loss->evidence.insert(loss->evidence.end() - 1, step);
        }
    }
    std::ranges::stable_sort(loss->evidence, {}, &Event::at);
}

void Checker::checkLeftHeld(const Event& event) {
    if (event.client == nobody) {
        report(Violation::Kind::Stuck, event, nobody);
        return;
    }
    const ClientState& holder = stateOf(event.client);
    if (holder.operation != event.operation || holder.hung) {
        report(Violation::Kind::Stuck, event, nobody);
    } else if (waitsInCycle(event.client)) {
        report(Violation::Kind::Stuck, event, resourceState(holder.waitingFor).insiders.front());
    }
}

void Checker::noteFault(const Event& event) {
    if (event.fault == FaultKind::Hang) {
        stateOf(event.client).hung = true;
    } else if (event.fault == FaultKind::Crash) {
        ClientState& client = stateOf(event.client);
        while (!client.inside.empty()) {
            leave(event.client, client.inside.back().resource);
        }
        if (client.operation != 0) {
            client.crashedTrail = client.trail;
        }
        client.operation = 0;
        client.waitingFor = nobody;
        client.hung = false;
    }
}

void Checker::leave(int client, int resource) {
    std::vector<Stay>& inside = stateOf(client).inside;
    if (const auto stay = std::ranges::find(inside, resource, &Stay::resource); stay != inside.end()) {
        resourceState(resource).insiders.erase(stay->place);
        inside.erase(stay);
    }
}

bool Checker::waitsInCycle(int client) {
    int current = client;
    for (size_t steps = 0; steps < m_resources.size() && stateOf(current).waitingFor != nobody; ++steps) {
        const std::list<int>& holders = resourceState(stateOf(current).waitingFor).insiders;
        if (holders.empty()) {
            break;
        }
        current = holders.front();
        if (current == client) {
            return true;
        }
    }
    return false;
}

void Checker::report(Violation::Kind kind, const Event& event, int other) {
    if (++m_counts[static_cast<size_t>(kind)] > violationsKept) {
        return;
    }
    std::vector<Event> evidence;
    const auto add = [&evidence](const Event& item) {
        if (std::ranges::find(evidence, item) == evidence.end()) {
            evidence.push_back(item);
        }
    };
    const auto sameOperation = [&event](const Event& item) { return item.operation == event.operation; };
    if (event.client != nobody) {
        const ClientState& client = stateOf(event.client);
        const bool crashed = std::ranges::any_of(client.crashedTrail, sameOperation);
        std::ranges::for_each(crashed ? client.crashedTrail : client.trail, add);
    }
    if (const Write* overwritten = kind == Violation::Kind::LostUpdate ? overwrittenBy(event) : nullptr) {
        std::ranges::for_each(overwritten->trail, add);
        add(overwritten->event);
    } else if (other != nobody) {
        std::ranges::for_each(stateOf(other).trail, add);
    }
    const Time start = evidence.empty() ? event.at : std::ranges::min(evidence, {}, &Event::at).at;
    for (const Event& fault : m_serverFaults) {
        if (fault.at >= start) {
            add(fault);
        }
    }
    std::erase(evidence, event);
    evidence.push_back(event);
    std::ranges::stable_sort(evidence, {}, &Event::at);
    m_violations.push_back({kind, event.at, event.resource, event.client, other, std::move(evidence)});
}

Checker::ClientState& Checker::stateOf(int client) {
    if (static_cast<size_t>(client) >= m_clients.size()) {
        m_clients.resize(client + 1);
    }
    return m_clients[client];
}

Checker::ResourceState& Checker::resourceState(int resource) {
    if (static_cast<size_t>(resource) >= m_resources.size()) {
        m_resources.resize(resource + 1);
    }
    return m_resources[resource];
}

} // namespace lockscope::sim

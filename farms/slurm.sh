#!/bin/sh
# Runs a job script on a Slurm cluster of two nodes, and kills and requeues one shard on the way.
# It must run as root, in a network namespace of its own.
set -eu

cluster=$(mktemp -d)
chmod 755 "$cluster"
daemons=
trap 'kill $daemons; wait; rm -rf "$cluster"' EXIT

ip link set lo up
# Slurm resolves no name unless there is an address besides 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

export SLURM_CONF="$cluster/slurm.conf"
cat >"$SLURM_CONF" <<END
ClusterName=orogen
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$cluster/munge,cred_expire=5
StateSaveLocation=$cluster/state
SlurmdSpoolDir=$cluster/%n
SlurmctldPidFile=$cluster/controller.pid
SlurmdPidFile=$cluster/%n.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
ReturnToService=2
NodeName=one NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 Port=17001
NodeName=two NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 Port=17002
PartitionName=all Nodes=one,two Default=YES
END

start() {
    "$@" >>"$cluster/log" 2>&1 &
    daemons="$daemons $!"
}

await() {
    for _ in $(seq 3000); do
        if "$@"; then return; fi
        sleep 0.1
    done
    cat "$cluster/log" slurm-*.out
    echo "timed out: $*"
    exit 1
}

nodes_are_idle() { [ "$(sinfo --noheader --Node --states=idle | wc -l)" -eq 2 ]; }
shard_is_midway() { [ -n "$(find slurm/.orogen-shards/2-of-4/.orogen -name 'world*.tmp' 2>/dev/null)" ]; }
shard_is_held() { scontrol show job "${shards}_2" | grep -q 'JobState=PENDING'; }
queue_is_empty() { [ -z "$(squeue --noheader)" ]; }

mungekey --create --keyfile="$cluster/key"
start munged --foreground --force --key-file="$cluster/key" --socket="$cluster/munge" \
    --pid-file="$cluster/munge.pid" --seed-file="$cluster/seed"
await test -S "$cluster/munge"
start slurmctld -D -i
start slurmd -D -N one
start slurmd -D -N two
await nodes_are_idle

shards=$(sh "$1" | sed -n '2s/.* //p')
await shard_is_midway
# Stopped, it cannot end in good order: Slurm has to kill it.
victim=$(pgrep --ns $$ --nslist net --full -- '--shard 2/4 ')
kill -STOP "$victim"
scontrol requeue "${shards}_2"
kill -KILL "$victim" 2>/dev/null || true
await shard_is_held
test ! -e slurm/.orogen-shards/2-of-4/.receipt
scontrol update JobId="${shards}_2" StartTime=now
await queue_is_empty
scontrol show job "${shards}_2" | grep 'Restarts=1'
cat slurm-*.out

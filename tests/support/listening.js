// Runs before a page's own scripts, and lets a test see what the browser really receives and holds.

const connections = [];
const microphones = [];

window.RTCPeerConnection = class extends RTCPeerConnection {
  constructor(configuration) {
    super(configuration);
    connections.push(this);
  }
};

const getUserMedia = navigator.mediaDevices?.getUserMedia.bind(navigator.mediaDevices);
if (getUserMedia) {
  navigator.mediaDevices.getUserMedia = async (constraints) => {
    const stream = await getUserMedia(constraints);
    microphones.push(...stream.getTracks());
    return stream;
  };
}

async function measure(connection) {
  const stats = await connection.getStats();
  const ofType = (type) => [...stats.values()].filter((each) => each.type === type);
  const [inbound] = ofType("inbound-rtp");
  const pair = stats.get(ofType("transport")[0]?.selectedCandidatePairId);
  return {
    number: connections.indexOf(connection),
    energy: inbound?.totalAudioEnergy ?? 0,
    packets: inbound?.packetsReceived ?? 0,
    route: [pair?.localCandidateId, pair?.remoteCandidateId].map(
      (id) => stats.get(id)?.candidateType,
    ),
    told: ofType("remote-candidate").map((candidate) => candidate.candidateType),
  };
}

window.listening = {
  microphones: () => microphones.filter((track) => track.readyState === "live"),
  senders: () => connections.flatMap((connection) => connection.getSenders()),
  links: () => Promise.all(connections.filter((c) => c.signalingState !== "closed").map(measure)),

  async post(path, body) {
    const headers = { "X-CSRFToken": document.cookie.match(/csrftoken=(\w+)/)[1] };
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
    return (await response.json()).code;
  },

  /** Sends one command on a table socket of its own, and gives the answer. */
  command(code, command) {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/tables/${code}/`);
    const id = String(Math.random());
    socket.onopen = () => socket.send(JSON.stringify({ ...command, id }));
    return new Promise((resolve) => {
      socket.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        if (message.ack === id || message.type === "error") resolve(message);
      };
    }).finally(() => socket.close());
  },
};

UNWIND range(0, size($c0) - 1) AS i
CREATE (:<<labels>> {<<properties>>})

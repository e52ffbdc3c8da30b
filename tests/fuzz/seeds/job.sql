SET 'table.exec.source.idle-timeout' = '1 min';
CREATE TABLE o (k STRING, n BIGINT, t AS TO_TIMESTAMP_LTZ(n, 3), WATERMARK FOR t AS t - INTERVAL '5' SECOND) WITH ('connector' = 'kafka', 'topic' = 'o');
CREATE TABLE r (PRIMARY KEY (k) NOT ENFORCED) LIKE o (EXCLUDING OPTIONS);
CREATE VIEW v AS SELECT k, window_time w FROM TABLE(HOP(TABLE o, DESCRIPTOR(t), INTERVAL '1' MINUTE, INTERVAL '1' HOUR)) GROUP BY k, window_start, window_end, window_time;
SELECT COUNT(*) FROM v GROUP BY TUMBLE(w, INTERVAL '1' DAY);
SELECT * FROM o /*+ OPTIONS('scan.parallelism'='2') */ LEFT JOIN r ON o.k = r.k AND r.t BETWEEN o.t AND o.t + INTERVAL '1' HOUR;
WITH u AS (SELECT * FROM o UNION ALL TABLE r) SELECT * FROM o JOIN r FOR SYSTEM_TIME AS OF o.t USING (k);

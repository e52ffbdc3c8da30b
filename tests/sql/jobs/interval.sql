CREATE TABLE orders (id STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '2' SECOND)
WITH ('connector' = 'kafka', 'topic' = 'orders');
CREATE TABLE payments WITH ('topic' = 'payments') LIKE orders;

SELECT * FROM orders o LEFT JOIN payments p
ON o.id = p.id AND p.ts BETWEEN o.ts AND o.ts + INTERVAL '5' SECOND;
